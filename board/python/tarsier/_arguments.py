"""From what a caller gives to arrays in the library's layouts. Each is a fresh copy."""

from __future__ import annotations

import operator
import re
import struct
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from ._errors import choice_value
from ._layouts import VECTORS, Array, dtype_of, room_for, types_of
from ._native import ENUMS, STRUCTS
from ._records import Record
from ._types import MAX_SIDE


def numbers(name: str, value: Any, dtype: Any) -> Array:
    """For a type of integer they are rounded, and refused if they do not fit."""
    array = np.asarray(value)
    if array.dtype.kind not in "buif":
        raise TypeError(f"{name} must be numbers, not {value!r:.60}")
    if np.dtype(dtype).kind in "iu" and array.size and not np.can_cast(array.dtype, dtype):
        array = np.rint(array) if array.dtype.kind == "f" else array
        limits = np.iinfo(dtype)
        if not limits.min <= array.min().item() <= array.max().item() <= limits.max:
            raise ValueError(f"{name} must be from {limits.min} to {limits.max}")
    return array.astype(dtype, order="C")


def joined(value: Any) -> Any:
    """A list of a structured array's items, as a comprehension gives, as such an array again."""
    is_items = isinstance(value, (list, tuple)) and value and isinstance(value[0], np.void)
    return np.array(value) if is_items else value


def _columns(value: Any, names: list[str]) -> Any:
    """The named fields of a structured array side by side, or one contour's points."""
    value = joined(value)
    fields = getattr(getattr(value, "dtype", None), "names", None) or ()
    if set(names) <= set(fields):
        return np.stack([value[name] for name in names], axis=-1)
    return value["points"] if "points" in fields and isinstance(value, np.void) else value


def _rows(name: str, array: Array, length: int) -> Array:
    if array.size and array.shape[-1:] != (length,):
        raise ValueError(f"{name} must have {length} numbers in a row, not the shape {array.shape}")
    return array.reshape(-1, length)


def points(name: str, value: Any) -> Array:
    """Pairs, or a structured array with x and y, as (n, 2) of int32, float32 or float64."""
    array = np.asarray(_columns(value, ["x", "y"]))
    is_whole = array.dtype.kind in "iu"
    dtype = np.int32 if is_whole else np.float32 if array.dtype == np.float32 else np.float64
    return _rows(name, numbers(name, array, dtype), 2)


def _color(name: str, value: Any) -> Array:
    if isinstance(value, str):
        if not re.fullmatch(r"#([0-9a-fA-F]{2}){3,4}", value):
            raise ValueError(f"{name} is {value!r}; a colour in text is '#rrggbb' or '#rrggbbaa'")
        value = list(bytes.fromhex(value[1:]))
    levels = numbers(name, value, np.int32)
    if levels.shape not in ((), (3,), (4,)):
        raise ValueError(f"{name} must be a grey level, (red, green, blue) or that with an alpha")
    color = np.full(4, 255, np.int32)
    color[:levels.size if levels.ndim else 3] = levels
    return color


def _member(name: str, c_type: str, value: Any, place: Array) -> None:
    """Fills one member of one struct, given as a flat view."""
    if c_type in ENUMS:
        place[0] = choice_value(name, c_type, value)
    elif c_type == "char":
        place[0] = str.encode(value)[:place.itemsize - 1].decode(errors="ignore").encode()
    else:
        given = items(name, c_type, value).reshape(-1)
        # OpenCV's lenses have 4, 5 or 8 coefficients.
        if given.size > place.size or (given.size < place.size and name != "distortion"):
            raise ValueError(f"{name} has {given.size} values; it must have {place.size}")
        place[:given.size] = given


def _struct(name: str, c_type: str, value: Any, place: Array) -> None:
    kinds = types_of(c_type)
    if isinstance(value, Record) and value._c_type == c_type:
        given = list(value.__slots__)
    elif isinstance(value, np.void) and value.dtype.names == tuple(kinds):
        given = list(kinds)
    elif isinstance(value, Mapping) and value.keys() <= kinds.keys():
        given = list(value)
    else:
        raise TypeError(f"{name} must be a {c_type.replace('_', ' ')}, not {value!r:.60}")
    for member in given:
        _member(member, kinds[member], value[member], place[member].reshape(-1))


def items(name: str, c_type: str, value: Any) -> Array:
    """Any number of values of a C type, one to a row."""
    dtype = dtype_of(c_type)
    if c_type == "color":
        return _color(name, value)[np.newaxis]
    if c_type in VECTORS:
        value = _columns(value, list(types_of(c_type)))
        return _rows(name, numbers(name, value, dtype.base), dtype.shape[0])
    if c_type not in STRUCTS:
        return numbers(name, value, dtype).reshape(-1)
    if isinstance(value, np.ndarray) and value.dtype == dtype:
        return value.flatten()
    values = value if isinstance(value, (list, tuple, np.ndarray)) else [value]
    array = room_for(c_type, len(values))
    for i, each in enumerate(values):
        _struct(name, c_type, each, array[i:i + 1])
    return array


@lru_cache(256)
def _color_bytes(name: str, value: Any) -> bytes:
    return _color(name, value).tobytes()


def _packer(c_type: str) -> struct.Struct:
    dtype = dtype_of(c_type)
    return struct.Struct(dtype.base.char * dtype.shape[0])


_PACKERS = {c_type: _packer(c_type) for c_type in ("position", "window")}


def to_c(name: str, c_type: str, size: int, value: Any) -> Array | bytes:
    """The bytes of an argument, which must be `size` unless that is 0. Never less than one item."""
    # A frame may get hundreds of marks, so their usual arguments go without NumPy.
    if c_type == "color" and type(value) in (str, int, tuple):
        return _color_bytes(name, value)
    if size and c_type in _PACKERS and type(value) is tuple:
        with suppress(struct.error, OverflowError):
            return _PACKERS[c_type].pack(*value)
    # The package passes lists of colours as arrays of rows.
    is_ready = c_type == "color" and isinstance(value, np.ndarray) and value.ndim == 2
    array = numbers(name, value, np.int32) if is_ready else items(name, c_type, value)
    wanted = size // array.itemsize
    if size and np.ndim(value) == 0 and c_type not in STRUCTS:
        array = np.repeat(array, wanted)
    if size and array.size != wanted:
        raise ValueError(f"{name} has {array.size} values; it must have {wanted}")
    return (array if array.size else room_for(c_type)).reshape(-1).view(np.uint8)


def size_of(size: Any) -> tuple[int, int]:
    """A size of an image, as (width, height)."""
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise TypeError(f"size must be (width, height) in whole numbers, not {size!r}") from None
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"the size is {width}x{height}; each side must be 1 to {MAX_SIDE}")
    return width, height


def same_length(**lists: Array) -> int:
    lengths = {name: len(each) for name, each in lists.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"the lists must have one length, not {lengths}")
    return min(lengths.values())
