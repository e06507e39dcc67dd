"""Runs the benchmark program under QEMU with the counting plugin, and reports on its log."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import cycles

ARMV7_ALLOWANCE = 1.5
TOLERATED_RISE = 1.05
LEAST_SHARE_SHOWN = 0.002


@dataclass
class Block:
    runs: int
    function: str
    code: tuple[str, ...]


@dataclass
class Case:
    name: str
    pixels: int
    target: float
    blocks: list[Block]

    def by_function(self) -> Counter[str]:
        instructions: Counter[str] = Counter()
        for block in self.blocks:
            instructions[block.function] += block.runs * len(block.code)
        return instructions

    def per_pixel(self) -> float:
        return self.by_function().total() / self.pixels


def parse_blocks(section: str) -> list[Block]:
    rows = (line.split() for line in section.strip().splitlines())
    return [Block(int(runs), function, tuple(code)) for runs, function, *code in rows]


def measure(build: Path, plugin: Path, arguments: list[str]) -> tuple[str, list[Case]]:
    """Gives the program's heading and its cases."""
    emulator = (build / "emulator.txt").read_text().splitlines()
    with tempfile.NamedTemporaryFile("r") as log:
        logging = ["-plugin", str(plugin), "-d", "plugin", "-D", log.name]
        command = [*emulator, *logging, str(build / "bin/tarsier-bench"), "count", *arguments]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if result.returncode != 0:
            print(result.stdout, end="")
            sys.exit(result.returncode)
        sections = map(parse_blocks, ("\n" + log.read()).split("\nend"))
    heading, _, *lines = result.stdout.splitlines()
    cases = []
    for name, pixels, target, sides in map(str.split, lines):
        cases.append(Case(name, int(pixels), float(target), next(sections)))
        if sides == "2":
            cases.append(Case("  peer", int(pixels), 0, next(sections)))
    return heading, cases


def cycle_columns(cases: list[Case]) -> list[str]:
    """The column titles, then the columns of each case."""
    cost = cycles.cycles_per_run(sorted({block.code for case in cases for block in case.blocks}))
    columns = ["".join(f"{model:>13}" for model in cycles.MODELS)]
    for case in cases:
        models = range(len(cycles.MODELS))
        totals = (sum(b.runs * cost[b.code][model] for b in case.blocks) for model in models)
        columns.append("".join(f"{total / case.pixels:13.2f}" for total in totals))
    return columns


def print_functions(case: Case) -> None:
    functions = case.by_function()
    for function, instructions in functions.most_common():
        share = instructions / functions.total()
        if share >= LEAST_SHARE_SHOWN:
            print(f"{instructions / case.pixels:37.3f} {share:6.1%}  {function}")


def report(cases: list[Case], allowance: float, with_functions: bool, with_cycles: bool) -> None:
    titles, *extras = cycle_columns(cases) if with_cycles else [""] * (len(cases) + 1)
    print("Instructions per pixel" + (", and estimated cycles per pixel" if with_cycles else ""))
    print(f"{'case':24} {'instructions':>12}{titles}  target")
    for case, extra in zip(cases, extras):
        target = case.target * allowance
        verdict = f" {target:7.2f}{'  missed' if case.per_pixel() > target else ''}"
        print(f"{case.name:24} {case.per_pixel():12.3f}{extra}{verdict if target else ''}")
        if with_functions:
            print_functions(case)


def read_table(table: Path) -> tuple[str, dict[str, float]]:
    heading, *lines = table.read_text().splitlines() if table.exists() else [""]
    return heading, {name: float(count) for name, count in map(str.split, lines)}


def record(table: Path, heading: str, cases: list[Case]) -> None:
    """Updates the rows of these cases. Rows measured in another way are dropped."""
    old_heading, counts = read_table(table)
    if heading != old_heading:
        counts = {}
    counts.update({case.name: case.per_pixel() for case in cases})
    rows = "".join(f"{name:24} {count:10.4f}\n" for name, count in sorted(counts.items()))
    table.write_text(f"{heading}\n{rows}")


def check(table: Path, heading: str, cases: list[Case]) -> None:
    recorded_heading, counts = read_table(table)
    if heading != recorded_heading:
        print(f"Skipped the comparison: {table.name} holds for '{recorded_heading}'")
        sys.exit(1 if os.environ.get("CI") == "true" else 0)
    faults = [
        f"{case.name}: {case.per_pixel():.3f} instructions per pixel; {table.name} has "
        f"{counts.get(case.name, 'no row')}"
        for case in cases
        if case.per_pixel() > counts.get(case.name, 0) * TOLERATED_RISE
    ]
    if faults:
        sys.exit("\n".join([*faults, "If that is meant, run scripts/bench count --record"]))


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("build", type=Path)
    parser.add_argument("plugin", type=Path)
    for flag in ("--functions", "--cycles", "--check", "--record"):
        parser.add_argument(flag, action="store_true")
    options, arguments = parser.parse_known_args()
    is_armv7 = "qemu-arm\n" in (options.build / "emulator.txt").read_text()
    if options.cycles and is_armv7:
        sys.exit("cycles are estimated for AArch64 only")

    heading, cases = measure(options.build, options.plugin, arguments)
    print(heading)
    report(cases, ARMV7_ALLOWANCE if is_armv7 else 1, options.functions, options.cycles)
    table = Path(__file__).parent / f"counts-{options.build.name}.txt"
    if options.record:
        record(table, heading, cases)
    if options.check:
        check(table, heading, cases)


if __name__ == "__main__":
    main()
