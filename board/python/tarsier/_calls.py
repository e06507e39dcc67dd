"""The few shapes that the library's calls have, each with the making of its outputs."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from . import _formats
from ._arguments import size_of
from ._device import DeviceImage
from ._formats import PLAIN
from ._image import Image, as_source
from ._layouts import Array, room_for
from ._records import AnyRecord, list_from_c, record_of

Native = Callable[..., list[Any]]
Params = Mapping[str, Any]

_Out = TypeVar("_Out")


def size_and_format(source: Any) -> tuple[tuple[int, int], str]:
    image = as_source("source", source)
    if isinstance(image, Image):
        return image.size, image.format
    channels = () if image.shape[2:] == (1,) else image.shape[2:]
    return (image.shape[1], image.shape[0]), PLAIN[image.dtype, channels]


def _color_space(source: Any, format: str | None) -> str | None:
    """Of a result: what the name of its format implies, or else the source's."""
    implied = _formats.implied_color_space(format) if format else None
    return implied or (source.color_space if isinstance(source, Image) else None)


def output(source: Any, format: str | None = None, size: tuple[int, int] | None = None,
           color_space: str | None = None) -> Any:
    """A new image for a result: of the source's kind, format and size, unless those are given."""
    if type(source) is np.ndarray and source.ndim == 2 and source.dtype.char == "B" and source.size:
        if size is None and format in (None, "gray8"):  # the commonest case, which must be quick
            return np.zeros(source.shape, np.uint8)
    own_size, own_format = size_and_format(source)
    name = _formats.format_name(format or own_format)
    size = own_size if size is None else size_of(size)
    color_space = color_space or _color_space(source, format)
    if isinstance(source, DeviceImage):
        return DeviceImage(size, name, context=source.context, color_space=color_space)
    if name in PLAIN.values() and (format or not isinstance(source, Image)):
        return _formats.blank(name, *size)
    return Image.allocate(size, format or name, color_space=color_space)


def as_format(out: Any, source: Any, format: str | None = None,
              color_space: str | None = None) -> Any:
    """A caller's plain array as an Image, if the result has a format that an array cannot say."""
    if not (format or isinstance(source, Image)) or not isinstance(out, np.ndarray):
        return out
    name = format or source.format
    if name in PLAIN.values():
        return out
    return Image(out, name, color_space=color_space or _color_space(source, format))


def transform(function: Native, params: Params, out: _Out | None, *sources: Any,
              format: str | None = None, size: tuple[int, int] | None = None) -> _Out:
    """Calls a function that ends with one destination."""
    if out is None:
        made: _Out = output(sources[0], format, size)
        function(params, *sources, made)
        return made
    target = as_format(out, sources[0], format)
    if size is not None and size_of(size) != size_and_format(target)[0]:
        raise ValueError(f"out must have the size {size}, not {size_and_format(target)[0]}")
    function(params, *sources, target)
    return out


def measure(function: Native, params: Params, kind: type[AnyRecord], *arguments: Any) -> AnyRecord:
    """Calls a function that ends with one struct to fill."""
    result = room_for(kind._c_type)
    function(params, *arguments, result)
    return record_of(kind, result[0])


def checked_limit(limit: int | None) -> int | None:
    most = None if limit is None else operator.index(limit)
    if most is not None and most < 0:
        raise ValueError(f"limit is {most}; it must be 0 or more, or None for all")
    return most


def find(function: Native, params: Params, c_type: str, limit: int | None, source: Any,
         *after: Any) -> Array:
    """Calls a function that fills a list, again with more room for as long as that is too short."""
    most = checked_limit(limit)
    capacity = 1024 if most is None else min(most, 16384)
    while True:
        items = room_for(c_type, capacity)
        stored, more = function(params, source, items, capacity, *after)[1]
        if not more or capacity == most:
            return list_from_c(c_type, items[:stored])
        capacity = 8 * capacity if most is None else min(8 * capacity, most)


def with_own(params: Params, **derived: Any) -> Params:
    """Adds parameters that follow from other arguments, which the caller therefore cannot set."""
    clash = params.keys() & derived.keys()
    if clash:
        raise TypeError(f"got an unexpected keyword argument {min(clash)!r}")
    return {**params, **derived}
