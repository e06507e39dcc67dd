"""Counts instructions under QEMU, reports them, and keeps the committed tables."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import report
from measurement import Case, Measurement, add_wheel, measure

ARMV7_ALLOWANCE = 1.7
TOLERATED_RISE = 1.05


def read_table(table: Path) -> tuple[str, dict[str, float]]:
    heading, *lines = table.read_text().splitlines() if table.exists() else [""]
    return heading, {name: float(count) for name, count in map(str.split, lines)}


def record(table: Path, heading: str, cases: list[Case]) -> None:
    """Updates the rows of these cases. Rows measured in another way are dropped."""
    old_heading, counts = read_table(table)
    if heading != old_heading:
        counts = {}
    counts.update({case.name: case.first.per_pixel() for case in cases})
    rows = "".join(f"{name:24} {count:10.4f}\n" for name, count in sorted(counts.items()))
    table.write_text(f"{heading}\n{rows}")


def check(table: Path, heading: str, cases: list[Case]) -> None:
    recorded_heading, counts = read_table(table)
    if heading != recorded_heading:
        print(f"Skipped the comparison: {table.name} holds for '{recorded_heading}'")
        sys.exit(1 if os.environ.get("CI") == "true" else 0)
    faults = [
        f"{case.name}: {case.first.per_pixel():.3f} instructions per pixel; {table.name} has "
        f"{counts.get(case.name, 'no row')}"
        for case in cases
        if case.first.per_pixel() > counts.get(case.name, 0) * TOLERATED_RISE
    ]
    if faults:
        sys.exit("\n".join([*faults, "If that is meant, run scripts/bench count --record"]))


def measure_with_wheel(build: Path, plugin: str, arguments: list[str],
                       sysroot: Path) -> Measurement:
    with tempfile.TemporaryDirectory() as saved:
        run = measure(build, plugin, [*arguments, "--save-results", saved])
        accelerators = add_wheel(run, build, plugin, sysroot, Path(saved))
    print(f"Custom HAL in the wheel's build information: {accelerators}", file=sys.stderr)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("build", type=Path)
    parser.add_argument("plugin", type=Path)
    parser.add_argument("mode", choices=["count", "cliffs"])
    parser.add_argument("--wheel", type=Path, metavar="SYSROOT")
    for flag in ("--functions", "--cycles", "--memory", "--check", "--record"):
        parser.add_argument(flag, action="store_true")
    options, arguments = parser.parse_known_args()
    preset = options.build.name
    plugin = f"{options.plugin},memory=on" if options.memory else str(options.plugin)
    is_armv7 = "qemu-arm\n" in (options.build / "emulator.txt").read_text()

    if options.mode == "cliffs":
        run = measure(options.build, plugin, ["count-cliffs", *arguments])
        report.print_cliffs(run, preset)
    else:
        run = (measure_with_wheel(options.build, plugin, ["count", *arguments], options.wheel)
               if options.wheel else measure(options.build, plugin, ["count", *arguments]))
        run.drop_idle_peers()
        report.print_counts(run, preset, ARMV7_ALLOWANCE if is_armv7 else 1)
        if options.memory:
            report.print_memory(run, preset)
        if options.cycles and is_armv7:
            print(f"No cycles for {preset}: they are estimated for AArch64 only", file=sys.stderr)
        elif options.cycles:
            report.print_cycles(run, preset)
    if options.functions:
        report.print_functions(run)
    table = Path(__file__).parent / f"counts-{preset}.txt"
    if options.record:
        record(table, run.heading, run.cases)
    if options.check:
        check(table, run.heading, run.cases)


if __name__ == "__main__":
    main()
