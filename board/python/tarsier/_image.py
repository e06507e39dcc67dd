"""Images: plain arrays where those say enough, and Image for the other formats."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn, TypeVar, Union

import numpy as np

from . import _formats, _native
from ._arguments import size_of
from ._formats import PACKED, PLAIN
from ._layouts import Array, choice_names

__all__ = ["Image", "ImageLike"]

_Self = TypeVar("_Self", bound="Image")


class Image:
    """An array with its pixel format. Nothing is copied.

    `format` is Tarsier's name, such as "bgr" or "nv12", or picamera2's, such as "XRGB8888". Give
    `width` or `height` if the array is padded. `color_space` says what YUV's numbers mean. It is
    "bt601_limited" unless given, but "bt601_full" for picamera2's "YUV420", as in its previews.
    libcamera's names "sYCC", "SMPTE170M" and "Rec709" are taken too.
    """

    _array: Array | None = None
    _copy_planes: Callable[[], list[Array]]
    _description: tuple[int, int, int, int, Any]  # as native/images.c reads it

    def __init__(self, array: Any, format: str | None = None, *, width: int | None = None,
                 height: int | None = None, color_space: str | None = None) -> None:
        if isinstance(array, Image):
            format, color_space = format or array.format, color_space or array.color_space
            width, height = width or array.width, height or array.height
            if (format, (width, height)) == (array.format, array.size):  # `array` may be a copy
                self._share(array, color_space)
                return
        array = np.frombuffer(array, np.uint8) if isinstance(array, bytes) else np.asarray(array)
        given = plain_format("array", array) if format is None else format
        name = _formats.format_name(given)
        if array.shape[2:] == (1,):
            array = array[..., 0]
        if given.lower() in ("r10", "r12", "r16") and array.dtype == np.uint8:
            array = array.view(np.uint16)  # picamera2 gives raw frames as bytes
        is_flat = array.ndim == 1 and array.dtype == np.uint8 and name not in PACKED and height
        room = size_of((width, height)) if is_flat else _formats.size_in(array, name)
        size = size_of((room[0] if width is None else width, room[1] if height is None else height))
        planes = _formats.planes_of(array, given, room, size)
        if size == room and given.lower() != "yvu420":
            self._array = array
        if not np.may_share_memory(planes[0], array):  # so each use must copy them afresh
            self._copy_planes = partial(_formats.planes_of, array, given, room, size)
            planes = []
        self._describe(name, size, color_space or _formats.implied_color_space(given),
                       tuple(planes))

    def _share(self, other: Image, color_space: str | None) -> None:
        planes = other.planes
        self._array = other._array
        if not other._description[4]:
            self._copy_planes, planes = other._copy_planes, ()
        self._describe(other.format, other.size, color_space, planes)

    def _describe(self, format: str, size: tuple[int, int], color_space: str | None,
                  planes: Any) -> None:
        space = _formats.color_space_name(color_space or "bt601_limited")
        self._description = (_native.ENUMS["format"][format], *size,
                             _native.ENUMS["color_space"][space], planes)

    @staticmethod
    def allocate(size: tuple[int, int], format: str, *, color_space: str | None = None) -> Image:
        """A new image of (width, height), with all samples 0."""
        name = _formats.format_name(format)
        if format.lower() == "yvu420":
            raise ValueError("YVU420 can only be wrapped around an array; use YUV420")
        size = size_of(size)
        return _wrap(Image, _formats.blank(name, *size), name, size,
                     color_space or _formats.implied_color_space(format))

    @property
    def format(self) -> str:
        """Tarsier's name, whichever was given."""
        return choice_names("format")[self._description[0]]

    @property
    def width(self) -> int:
        return self._description[1]

    @property
    def height(self) -> int:
        return self._description[2]

    @property
    def size(self) -> tuple[int, int]:
        """(width, height)"""
        return self._description[1:3]

    @property
    def color_space(self) -> str:
        return choice_names("color_space")[self._description[3]]

    @property
    def planes(self) -> tuple[Array, ...]:
        """Views of the planes without their padding: one, or Y and UV, or Y, U and V."""
        return tuple(self._description[4] or self._copy_planes())

    @property
    def array(self) -> Array:
        """The pixels without padding. For 4:2:0 that had some, this is a read-only copy."""
        if self.format in PACKED:
            return self.planes[0]
        if self._array is not None:
            return self._array
        joined: Array = np.concatenate([plane.reshape(-1) for plane in self.planes])
        joined.flags.writeable = False
        return joined.reshape(self.shape)

    @property
    def shape(self) -> tuple[int, ...]:
        """That of `array`."""
        return _formats.shape_of(self.format, *self.size)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.array, dtype) if copy else np.asarray(self.array, dtype)

    def luma(self) -> Array:
        """A view of the grey of NV12, NV21, I420 or gray8, in the range in which it is stored."""
        if self.format in PACKED and self.format != "gray8":
            raise ValueError(f"{self.format} has no plane of luma; use convert(image, 'gray8')")
        return self.planes[0]

    def view(self, box: Sequence[int] | Array) -> Image:
        """A view of the pixels with x0 <= x < x1 and y0 <= y < y1, for (x0, y0, x1, y1)."""
        x0, y0, x1, y1 = map(operator.index, box)
        if not (0 <= x0 < x1 <= self.width and 0 <= y0 < y1 <= self.height):
            raise ValueError(f"the box {x0, y0, x1, y1} is empty or leaves {self!r}")
        if (x0 % 2 and self.format in _formats.YUV) or (y0 % 2 and self.format not in PACKED):
            raise ValueError(f"the box starts between two chroma samples of {self.format}")
        planes = _formats.crop_planes(list(self.planes), self.format, (x0, y0, x1, y1))
        view = object.__new__(Image)
        view._describe(self.format, (x1 - x0, y1 - y0), self.color_space, tuple(planes))
        return view

    def _public(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def copy(self: _Self) -> _Self:
        """The same pixels in memory of their own, without padding."""
        copy = _wrap(type(self), _formats.blank(self.format, *self.size), self.format, self.size,
                     self.color_space)
        for plane, own in zip(copy.planes, self.planes):
            plane[...] = own
        vars(copy).update(self._public())
        return copy

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = type(self), self.copy().array, self.format, self.size, self.color_space
        return _wrap, arguments, self._public()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height} {self.format}>"


ImageLike = Union[Array, Image]

# An operation that keeps the format gives an array for an array, and an Image for an Image.
Picture = TypeVar("Picture", Array, Image)


def plain_format(name: str, array: Array) -> str:
    channels = () if array.shape[2:] == (1,) else array.shape[2:]
    if array.ndim not in (2, 3) or channels not in ((), (3,), (4,)):
        raise ValueError(f"{name} has the shape {array.shape}; it must be (h, w), (h, w, 3) or "
                         "(h, w, 4), or be wrapped in tarsier.Image with its format")
    format = PLAIN.get((array.dtype, channels))
    if format is None:
        types = "uint8" if channels else "uint8, uint16, int16, int32 or float32"
        raise TypeError(f"{name} is {array.dtype}; it must be {types}")
    size_of(array.shape[1::-1])
    return format


def as_source(name: str, value: Any) -> ImageLike:
    """An Image, or an array of a plain format. Booleans become 0 and 255."""
    if isinstance(value, Image):
        return value
    array = np.asarray(value)
    if array.dtype.kind in "OUS":
        raise TypeError(f"{name} must be an array or a tarsier.Image, not {type(value).__name__}")
    if array.dtype.kind == "b":
        array = array * np.uint8(255)
    elif not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))
    plain_format(name, array)
    return array


def copy_source(name: str, value: Any) -> ImageLike:
    source = as_source(name, value)
    return source.copy() if isinstance(source, Image) else np.array(source, order="C")


def refuse_destination(name: str, value: Any) -> NoReturn:
    name = "out" if name == "destination" else name
    if not isinstance(value, (np.ndarray, Image)):
        raise TypeError(f"{name} must be an array or a tarsier.Image, not {type(value).__name__}")
    if isinstance(value, np.ndarray):
        plain_format(name, value)
    if not all(each.flags.writeable for each in getattr(value, "planes", [value])):
        raise ValueError(f"{name} is read-only")
    raise ValueError(f"{name} cannot be written in place: the pixels of each row must be "
                     "contiguous and aligned")


def _wrap(kind: type[_Self], array: Array, format: str, size: tuple[int, int],
          color_space: str | None) -> _Self:
    image = object.__new__(kind)
    Image.__init__(image, array, format, width=size[0], height=size[1], color_space=color_space)
    return image


def adopt(description: tuple[Any, str, int, int, int], kind: type[_Self]) -> _Self:
    """An image that the library allocated."""
    handle, format, width, height, color_space = description
    samples = np.frombuffer(handle, _formats.sample_type(format))
    return _wrap(kind, samples.reshape(_formats.shape_of(format, width, height)), format,
                 (width, height), choice_names("color_space")[color_space])


def plainest(image: Image) -> Any:
    """Its array, if that means the same."""
    return image.array if image.format in PLAIN.values() else image
