"""Runs the benchmark program under QEMU with the counting plugin, and reads its log."""

import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

WHEEL_PEER = Path(__file__).resolve().parent.parent / "wheel/count_wheel.py"


@dataclass
class Block:
    runs: int
    function: str
    code: tuple[str, ...]


@dataclass
class Side:
    """One counted call."""
    pixels: int
    blocks: list[Block]
    missed_bytes: list[int]  # for each level of the cache model

    def by_function(self) -> Counter[str]:
        instructions: Counter[str] = Counter()
        for block in self.blocks:
            instructions[block.function] += block.runs * len(block.code)
        return instructions

    def per_pixel(self) -> float:
        return self.by_function().total() / self.pixels


@dataclass
class Case:
    name: str
    target: float
    first: Side
    others: list[Side | None]  # the peers, or the variants of the picture

    def sides(self) -> list[Side | None]:
        return [self.first, *self.others]


@dataclass
class Measurement:
    heading: str
    side_names: list[str]
    cases: list[Case]

    def drop_idle_peers(self) -> None:
        for index in reversed(range(len(self.side_names) - 1)):
            if not any(case.others[index] for case in self.cases):
                del self.side_names[1 + index]
                for case in self.cases:
                    del case.others[index]


def parse_side(pixels: int, section: str) -> Side:
    missed, *rows = (line.split() for line in section.splitlines())
    return Side(pixels, [Block(int(runs), function, tuple(code)) for runs, function, *code in rows],
                [int(count) for count in missed])


def emulate(emulator: list[str], plugin: str,
            command: list[str]) -> tuple[list[list[str]], Iterator[str]]:
    """Gives the cells of the program's lines, and the log's section for each counted call. Exits
    if the program fails, as it does when a peer's results differ."""
    with tempfile.NamedTemporaryFile("r") as log:
        logging = ["-plugin", plugin, "-d", "plugin", "-D", log.name]
        result = subprocess.run([*emulator, *logging, *command], stdout=subprocess.PIPE, text=True)
        if result.returncode != 0:
            sys.exit(result.returncode)
        sections = iter(log.read().split("\nend\n"))
    return [line.split("\t") for line in result.stdout.splitlines()], sections


def emulator_of(build: Path) -> list[str]:
    return (build / "emulator.txt").read_text().splitlines()


def measure(build: Path, plugin: str, arguments: list[str]) -> Measurement:
    lines, sections = emulate(emulator_of(build), plugin,
                              [str(build / "bin/tarsier-bench"), *arguments])
    (heading,), columns, *rows = lines
    cases = [
        Case(name, float(target), parse_side(int(first), next(sections)),
             [parse_side(int(pixels), next(sections)) if int(pixels) else None
              for pixels in others])
        for name, target, first, *others in rows
    ]
    return Measurement(heading, columns[2:], cases)


def add_wheel(run: Measurement, build: Path, plugin: str, sysroot: Path, saved: Path) -> str:
    """Counts OpenCV's wheel on the cases that the program saved. Gives its accelerators."""
    variables = [f"PYTHONHOME={sysroot}/usr", f"PYTHONPATH={build}/opencv-wheel",
                 f"PYTHONPYCACHEPREFIX={build}/pycache", "PYTHONHASHSEED=0",
                 "OPENBLAS_NUM_THREADS=1"]
    emulator = [*emulator_of(build), "-L", str(sysroot),
                *(word for variable in variables for word in ("-E", variable))]
    lines, sections = emulate(emulator, plugin,
                              [str(sysroot / "usr/bin/python3"), str(WHEEL_PEER), str(saved)])
    (name, accelerators), *counted = lines
    section_of = {case: section for (case,), section in zip(counted, sections)}
    run.side_names.append(name)
    for case in run.cases:
        section = section_of.get(case.name)
        case.others.append(parse_side(case.first.pixels, section) if section else None)
    return accelerators
