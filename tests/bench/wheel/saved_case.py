"""Reads a case that save.c wrote: its parameters, its inputs and Tarsier's results."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

# Both are installed for AArch64 only, where the type checker does not see them.
cv = importlib.import_module("cv2")
np = importlib.import_module("numpy")
Array = Any

SAMPLE_TYPES = {"gray16": "uint16", "s16": "int16", "s32": "int32", "f32": "float32"}


@dataclass
class Work:
    """`agrees` gets what `run` returned."""
    run: Callable[[], Any]
    agrees: Callable[[Any], Any]


class SavedCase:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.name
        self.fields: dict[str, float] = {}
        self.images: dict[str, Array] = {}  # in the call's order, and then the picture
        self.lengths: dict[str, int] = {}
        for kind, name, *words in map(str.split, (folder / "index").read_text().splitlines()):
            if kind == "field":
                self.fields.setdefault(name, float(words[0]))
            elif kind == "list":
                self.lengths[name] = int(words[0])
            else:
                self.images[name] = self.read_image(name, words[0], int(words[1]), int(words[2]))

    def read_image(self, name: str, layout: str, width: int, height: int) -> Array:
        samples = self.items(name, SAMPLE_TYPES.get(layout, "uint8"))
        is_flat = layout in ("nv12", "i420") or samples.size == width * height
        return samples.reshape((-1, width) if is_flat else (height, width, -1))

    def items(self, name: str, item_type: str) -> Array:
        return np.fromfile(self.folder / name, item_type)

    def image(self, index: int) -> Array:
        return list(self.images.values())[index]

    def whole(self, field: str) -> int:
        return int(self.fields[field])


Peer = Callable[[SavedCase], Work]


def largest_difference(a: Array, b: Array) -> float:
    return float(cv.norm(a.astype("float32"), b.astype("float32"), cv.NORM_INF))


def share_found(wanted: Array, found: Array, distance: float) -> float:
    """The share of the wanted points that have a found one within the distance."""
    if len(wanted) == 0 or len(found) == 0:
        return float(len(wanted) == 0)
    squares = ((wanted.reshape(-1, 1, 2) - found.reshape(1, -1, 2)) ** 2).sum(axis=2)
    return float((squares.min(axis=1) <= distance ** 2).mean())


def covers_segments(case: SavedCase, theirs: Array, edges: Array) -> bool:
    """Whether four fifths of OpenCV's unbroken segments lie near Tarsier's."""
    def drawn(segments: Array, thickness: int) -> Array:
        lines = list(np.array(segments, "int32").reshape(-1, 2, 2))
        return cv.polylines(np.zeros_like(edges), lines, False, 255, thickness)

    def is_unbroken(ends: Array) -> bool:
        x, y = np.linspace(ends[:2], ends[2:], np.abs(ends[2:] - ends[:2]).max() + 1).round().T
        return bool(near_edges[y.astype(int), x.astype(int)].all())

    near_edges = cv.dilate(edges, None)
    wanted = drawn(list(filter(is_unbroken, () if theirs is None else theirs.reshape(-1, 4))), 1)
    near = drawn(case.items("segments", "5int32")[:, :4], 5)
    return bool(5 * cv.countNonZero(wanted & near) >= 4 * cv.countNonZero(wanted))
