"""Runs the benchmark program under QEMU with the counting plugin, and reads its log."""

import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path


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


def parse_blocks(section: str) -> list[Block]:
    rows = (line.split() for line in section.strip().splitlines())
    return [Block(int(runs), function, tuple(code)) for runs, function, *code in rows]


def measure(build: Path, plugin: Path, arguments: list[str]) -> Measurement:
    """Exits if the program fails, as it does when a peer's results differ."""
    emulator = (build / "emulator.txt").read_text().splitlines()
    with tempfile.NamedTemporaryFile("r") as log:
        logging = ["-plugin", str(plugin), "-d", "plugin", "-D", log.name]
        command = [*emulator, *logging, str(build / "bin/tarsier-bench"), *arguments]
        result = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if result.returncode != 0:
            sys.exit(result.returncode)
        sections = map(parse_blocks, ("\n" + log.read()).split("\nend"))
    (heading,), columns, *rows = (line.split("\t") for line in result.stdout.splitlines())
    cases = [
        Case(name, float(target), Side(int(first), next(sections)),
             [Side(int(pixels), next(sections)) if int(pixels) else None for pixels in others])
        for name, target, first, *others in rows
    ]
    return Measurement(heading, columns[2:], cases)
