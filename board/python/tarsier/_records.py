"""The library's structs as Python's values: one is a Record, and a list is a structured array."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, TypeVar, Union

import numpy as np

from ._layouts import VECTORS, Array, choice_names, dtype_of, room_for, types_of
from ._native import ENUMS, STRUCTS

Color = Union[str, int, Sequence[int], Array]


class Record:
    """Named fields, which are also keywords of the constructor. Those left out are 0."""

    __slots__: tuple[str, ...] = ()
    _c_type: ClassVar[str]
    _classes: ClassVar[dict[str, type[Record]]] = {}

    def __init_subclass__(cls) -> None:
        Record._classes.setdefault(cls._c_type, cls)

    def __init__(self, **fields: Any) -> None:
        unknown = fields.keys() - set(self.__slots__)
        if unknown:
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}")
        self._fill(room_for(self._c_type)[0])
        for name, value in fields.items():
            setattr(self, name, value)

    def _fill(self, item: np.void) -> None:
        kinds = types_of(self._c_type)
        for name in self.__slots__:
            setattr(self, name, from_c(kinds[name], item[name]))

    def __getitem__(self, name: str) -> Any:
        if name not in self.__slots__:
            raise KeyError(name)
        return getattr(self, name)

    __iter__ = None  # or Python would try the fields 0, 1 and so on

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and all(
            np.all(self[name] == other[name]) if isinstance(self[name], (Record, list))
            else np.array_equal(self[name], other[name]) for name in self.__slots__)

    def __repr__(self) -> str:
        values = {name: self[name] for name in self.__slots__}
        fields = (f"{name}={(value.tolist() if isinstance(value, np.ndarray) else value)!r}"
                  for name, value in values.items())
        return f"{type(self).__name__}({', '.join(fields)})"


AnyRecord = TypeVar("AnyRecord", bound=Record)


def record_of(kind: type[AnyRecord], item: np.void) -> AnyRecord:
    record = object.__new__(kind)
    record._fill(item)
    return record


def from_c(c_type: str, value: Any) -> Any:
    """A member or an item of an array that the library filled."""
    if c_type in ENUMS:
        return choice_names(c_type).get(int(value))
    if c_type == "flag":
        return bool(value)
    if c_type == "char":
        return value.decode(errors="replace")
    if c_type not in STRUCTS or c_type in VECTORS:
        return value.copy() if isinstance(value, np.ndarray) else value.item()
    if isinstance(value, np.ndarray):
        return [from_c(c_type, item) for item in value]
    return record_of(Record._classes[c_type], value)


def record_from_bytes(kind: type[AnyRecord], data: bytes) -> AnyRecord:
    return record_of(kind, np.frombuffer(data, dtype_of(kind._c_type))[0])


def vector_from_bytes(c_type: str, data: bytes) -> tuple[Any, ...]:
    return tuple(np.frombuffer(data, dtype_of(c_type))[0].tolist())


@cache
def _shown_dtype(c_type: str) -> np.dtype[Any] | None:
    """None if it is the library's own."""
    kinds = types_of(c_type) if c_type in STRUCTS else {}
    shown = {name: "?" if kind == "flag" else f"U{max(map(len, ENUMS[kind]))}"
             for name, kind in kinds.items() if kind == "flag" or kind in ENUMS}
    fields = [(name, shown.get(name) or dtype_of(c_type)[name]) for name in kinds if shown]
    return np.dtype(fields) if shown else None


def list_from_c(c_type: str, items: Array) -> Array:
    """A copy of a list that the library filled, with names for choices and bools for flags."""
    dtype = _shown_dtype(c_type)
    if dtype is None:
        return items.copy()
    shown = np.zeros(len(items), dtype)
    for name, kind in types_of(c_type).items():
        column = items[name]
        shown[name] = [choice_names(kind)[n] for n in column.tolist()] if kind in ENUMS else column
    return shown
