"""Whether a peer did the same work as Tarsier, judged by the results of both.

Arrays are numpy's, which is imported only when there is a peer to compare.
"""

import importlib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Array = Any


def numpy() -> Any:
    return importlib.import_module("numpy")


@dataclass
class Difference:
    what: str
    found: float
    allowed: float

    def is_tolerable(self) -> bool:
        return self.found <= self.allowed


@dataclass
class Results:
    """What `tarsier-bench gpu --save-results` wrote for a case, and the picture."""
    folder: Path
    picture: Array

    def read(self, name: str, sample_type: str) -> Array:
        return numpy().fromfile(self.folder / name, sample_type)

    def image(self, sample_type: str = "uint8") -> Array:
        return self.read("output", sample_type).reshape(self.picture.shape)

    def entries(self, word_type: str, words: int) -> Array:
        """The list, with a row of `words` for each of its structs."""
        count = int(self.read("count", "uintp")[0])
        return self.read("list", word_type)[:count * words].reshape(count, words)


def levels(ours: Results, theirs: Array, allowed: float) -> Difference:
    largest = abs(ours.image().astype(int) - theirs).max()
    return Difference("grey levels at most", largest, allowed)


def most_levels(ours: Results, theirs: Array, levels: int) -> Difference:
    """For a peer with other borders, or that rounds places in another way."""
    apart = abs(ours.read("output", "uint8").astype(int) - theirs.ravel()) > levels
    return Difference(f"of the pixels differ by more than {levels} levels", apart.mean(), 0.01)


def counts(ours: Results, theirs: Array) -> Difference:
    return Difference("counts", (ours.read("list", "uint32") != theirs).sum(), 0)


def scores(ours: Results, theirs: Array, allowed: float) -> Difference:
    image = ours.image("float32")
    largest = abs(image - theirs).max() / (abs(image).max() or 1)
    return Difference("of the peak at most", largest, allowed)


def extremes(ours: Results, values: list[float], places: list[tuple[int, int]]) -> Difference:
    """A peer may name any place that holds an extreme."""
    held = [ours.picture[y, x] for x, y in places]
    wrong = (ours.read("list", "float64") != [values, held]).sum()
    return Difference("values and places", wrong, 0)


def extremes_and_rows(ours: Results, values: list[float], rows: list[int]) -> Difference:
    """For NPP 13.0, which names the right row but often a column that holds another value."""
    held = [ours.picture[rows[0]].min(), ours.picture[rows[1]].max()]
    wrong = (ours.read("list", "float64") != [values, held]).sum()
    return Difference("values and rows; its columns are not compared", wrong, 0)


def share_apart(marks: Array, others: Array, distance: int) -> float:
    """The share of the non-zero pixels that have none of the others within a square around them."""
    near = others != 0
    for axis in (0, 1):
        steps = range(-distance, distance + 1)
        near = numpy().any([numpy().roll(near, step, axis) for step in steps], axis=0)
    return float(((marks != 0) & ~near).sum() / max(1, (marks != 0).sum()))


def marks(ours: Array, theirs: Array, distance: int, allowed: float) -> Difference:
    share = max(share_apart(ours, theirs, distance), share_apart(theirs, ours, distance))
    return Difference(f"of either side's points lack a match within {distance} px", share, allowed)


def edges_among(ours: Results, theirs: Array) -> Difference:
    """For NPP, which also keeps weak edges that touch no strong one."""
    share = share_apart(ours.image(), theirs, 0)
    return Difference("of Tarsier's edge pixels are not among its own", share, 0.01)


def corners(ours: Results, theirs: Array) -> Difference:
    """Of equal corners, which a tiled picture is full of, the two keep different ones."""
    maps = numpy().zeros((2, *ours.picture.shape), bool)
    for drawn, points in zip(maps, (ours.entries("float32", 3), theirs)):
        drawn[points[:, 1].astype(int), points[:, 0].astype(int)] = True
    return marks(maps[0], maps[1], 5, 0.05)


def lines(ours: Results, theirs: Array) -> Difference:
    rhos, thetas, _ = ours.entries("float32", 3).T

    def is_found(rho: float, theta: float) -> bool:
        degrees = abs(thetas - theta) * 180 / math.pi
        return bool((((degrees < 1.01) & (abs(rhos - rho) < 1.01)) |
                     ((degrees > 178.99) & (abs(rhos + rho) < 1.01))).any())

    missing = [not is_found(rho, theta) for rho, theta in theirs]
    share = sum(missing) / len(missing) if missing else float(len(rhos) > 0)
    return Difference("of its lines lack a match within a bin", share, 0.05)


def segments(ours: Results, theirs: Array) -> Difference:
    """OpenCV's OpenCL path draws about twice the pixels on a photo, and the two disagree on
    texture. So this asks only that most of what Tarsier found is among them."""
    maps = numpy().zeros((2, *ours.picture.shape), bool)
    for drawn, found in zip(maps, (ours.entries("int32", 5), theirs)):
        for x0, y0, x1, y1 in found[:, :4]:
            points = numpy().linspace((y0, x0), (y1, x1), max(abs(x1 - x0), abs(y1 - y0)) + 1)
            drawn[tuple(points.round().astype(int).T)] = True
    share = share_apart(maps[0], maps[1], 2) if maps[0].any() else float(maps[1].any())
    return Difference("of Tarsier's segments' pixels lack a match within 2 px", share, 0.5)
