"""How each pixel format lies in a NumPy array."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._errors import choice_value
from ._layouts import Array, choice_names
from ._native import ENUMS

# Those of one plane, with the type of a sample and the samples in a pixel.
PACKED: dict[str, tuple[np.dtype[Any], tuple[int, ...]]] = {
    name: (np.dtype(sample), channels) for name, sample, channels in [
        ("gray8", "u1", ()), ("gray16", "u2", ()), ("s16", "i2", ()), ("s32", "i4", ()),
        ("f32", "f4", ()), ("rgb", "u1", (3,)), ("rgba", "u1", (4,)), ("bgr", "u1", (3,)),
        ("bgra", "u1", (4,)), ("yuyv", "u1", (2,)), ("uyvy", "u1", (2,))]}

# What an array means without an Image around it.
PLAIN = {PACKED[name]: name for name in ("gray8", "gray16", "s16", "s32", "f32", "rgb", "rgba")}

# libcamera names a pixel as a little-endian word, so its RGB888 has blue first in memory.
_PICAMERA2 = {"rgb888": "bgr", "bgr888": "rgb", "xrgb8888": "bgra", "xbgr8888": "rgba",
              "yuv420": "i420", "yvu420": "i420",
              "r8": "gray8", "r10": "gray16", "r12": "gray16", "r16": "gray16"}

YUV = {"nv12", "nv21", "i420", "yuyv", "uyvy"}

_LIBCAMERA = {"sycc": "bt601_full", "smpte170m": "bt601_limited", "rec709": "bt709_limited"}


def format_name(name: object) -> str:
    """Tarsier's name for a format, from that or from picamera2's."""
    if not isinstance(name, str):
        raise TypeError(f"format must be a name such as 'rgb', not {name!r}")
    format = _PICAMERA2.get(name.lower(), name.lower())
    if format not in ENUMS["format"]:
        known = [*ENUMS["format"], *map(str.upper, _PICAMERA2)]
        raise ValueError(f"format is {name!r}; it must be one of {', '.join(known)}")
    return format


def color_space_name(given: object) -> str:
    """Tarsier's name for a colour space, from that or from libcamera's name or object."""
    name = _LIBCAMERA.get(str(given).lower(), given)
    return choice_names("color_space")[choice_value("color_space", "color_space", name)]


def implied_color_space(name: str) -> str | None:
    """That of picamera2's previews and stills, for the names that are its own."""
    return "bt601_full" if name.lower() in ("yuv420", "yvu420") else None


def _half(side: int) -> int:
    return (side + 1) // 2


def shape_of(format: str, width: int, height: int) -> tuple[int, ...]:
    """Of the array for an image without padding. It is flat for 4:2:0 with an odd side."""
    if format in PACKED:
        channels = PACKED[format][1]
        return (height, 2 * _half(width) if channels == (2,) else width, *channels)
    if width % 2 or height % 2:
        return (width * height + 2 * _half(width) * _half(height),)
    return height * 3 // 2, width


def sample_type(format: str) -> np.dtype[Any]:
    return PACKED[format][0] if format in PACKED else np.dtype(np.uint8)


def blank(format: str, width: int, height: int) -> Array:
    return np.zeros(shape_of(format, width, height), sample_type(format))


def size_in(array: Array, format: str) -> tuple[int, int]:
    """The width and height that an array has room for."""
    channels = PACKED[format][1] if format in PACKED else ()
    wanted = "(h, w)" if format in PACKED else "(3h/2, w)"
    if array.dtype != sample_type(format):
        raise TypeError(f"an array of {format} must be {sample_type(format)}, not {array.dtype}")
    if array.ndim < 2 or array.shape[2:] != channels or (format not in PACKED and len(array) % 3):
        shape = f"(h, w, {channels[0]})" if channels else wanted
        raise ValueError(f"an array of {format} must have the shape {shape}, not {array.shape}")
    return array.shape[1], len(array) if format in PACKED else len(array) * 2 // 3


def _split_planes(array: Array, format: str, room: tuple[int, int]) -> list[Array]:
    """Views of the planes of an array that has room for this width and height."""
    if format in PACKED:
        return [array]
    stride, rows = room
    if array.ndim == 2 and format != "i420":
        return [array[:rows], array[rows:]]
    samples = array.reshape(-1)
    wanted = stride * rows + 2 * _half(stride) * _half(rows)
    if samples.size != wanted:
        raise ValueError(f"an array of {format} must have an even width, not {stride}"
                         if array.ndim == 2 else
                         f"{stride}x{rows} pixels of {format} are {wanted} bytes, not {array.size}")
    if not np.may_share_memory(samples, array):
        samples.flags.writeable = False  # what is written to a copy would be lost
    luma, chroma = samples[:stride * rows].reshape(rows, stride), samples[stride * rows:]
    return [luma, *chroma.reshape(2 if format == "i420" else 1, _half(rows), -1)]


def crop_planes(planes: list[Array], format: str, box: tuple[int, int, int, int]) -> list[Array]:
    x0, y0, x1, y1 = box
    pairs = slice(x0, 2 * _half(x1))
    if format in PACKED:
        return [planes[0][y0:y1, pairs if PACKED[format][1] == (2,) else slice(x0, x1)]]
    columns = slice(x0 // 2, _half(x1)) if format == "i420" else pairs
    return [planes[0][y0:y1, x0:x1], *(plane[y0 // 2:_half(y1), columns] for plane in planes[1:])]


def planes_of(array: Array, name: str, room: tuple[int, int], size: tuple[int, int]) -> list[Array]:
    """Those of an image of `size`, in the top left of an array that has room for more."""
    format = format_name(name)
    width = 2 * _half(size[0]) if format in YUV and array.ndim > 1 else size[0]
    if width > room[0] or size[1] > room[1]:
        raise ValueError(f"an array of shape {array.shape} does not hold "
                         f"{size[0]}x{size[1]} pixels of {name}")
    planes = crop_planes(_split_planes(array, format, room), format, (0, 0, *size))
    return [planes[0], planes[2], planes[1]] if name.lower() == "yvu420" else planes
