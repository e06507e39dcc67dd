"""NumPy's types for the library's structs, from the offsets that the compiler gave them."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import ENUMS, STRUCTS

Array = NDArray[Any]

# Structs of like numbers, which are plain rows here: (x, y), (x0, y0, x1, y1).
VECTORS = {"point", "position", "vector3", "box_corner", "window", "color", "sample"}

_NUMBERS = {"bool": "?", "char": "S1", "uint8_t": "u1", "int": "i", "int32_t": "i4",
            "uint32_t": "u4", "int64_t": "i8", "uint64_t": "u8", "size_t": "P", "float": "f4",
            "double": "f8", "flag": "i4"}


def _member_dtype(c_type: str, size: int) -> np.dtype[Any]:
    if c_type == "char":
        return np.dtype(f"S{size}")
    item = dtype_of(c_type)
    count = size // item.itemsize
    if count == 1:
        return item
    return np.dtype((item.base, ((3, 3) if count == 9 else (count,)) + item.shape))


@cache
def dtype_of(c_type: str) -> np.dtype[Any]:
    """The layout of a C type in memory. Arrays of nine numbers are 3x3 matrices."""
    if c_type.endswith("*"):
        return np.dtype(np.uintp)
    if c_type not in STRUCTS:
        return np.dtype("i4" if c_type in ENUMS else _NUMBERS[c_type])
    size, members = STRUCTS[c_type]
    formats = [_member_dtype(kind, length) for kind, _, length, _ in members.values()]
    if c_type in VECTORS:
        return np.dtype((formats[0], (len(formats),)))
    return np.dtype({"names": list(members), "formats": formats, "itemsize": size,
                     "offsets": [offset for _, offset, _, _ in members.values()]})


@cache
def types_of(c_type: str) -> dict[str, str]:
    """The C type of each member of a struct, pointers aside."""
    return {name: kind for name, (kind, *_) in STRUCTS[c_type][1].items() if "*" not in kind}


@cache
def choice_names(enum: str) -> dict[int, str]:
    return {value: name for name, value in ENUMS[enum].items()}


def room_for(c_type: str, count: int = 1) -> Array:
    """An array for the library to fill."""
    return np.zeros(count, dtype_of(c_type))
