"""Formats, channels, levels and thresholds."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _formats, _native
from ._calls import as_format, output, size_and_format, transform
from ._context import Resource
from ._docs import documented
from ._image import Image, ImageLike
from ._layouts import Array, room_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types as t

__all__ = ["AutoRange", "adaptive_threshold", "clahe", "convert", "demosaic", "equalize",
           "extract_channel", "in_range", "insert_channel", "otsu", "stretch", "threshold"]


def _check_out(out: ImageLike, format: str | None, color_space: str | None) -> None:
    if format and size_and_format(out)[1] != _formats.format_name(format):
        raise ValueError(f"out is {size_and_format(out)[1]}, not {format}")
    if color_space and isinstance(out, Image) and out.format in _formats.YUV:
        if out.color_space != _formats.color_space_name(color_space):
            raise ValueError(f"out has the colour space {out.color_space}, not {color_space}")


@documented()
def convert(source: ImageLike, format: str | None = None, *, color_space: str | None = None,
            out: ImageLike | None = None, **options: Unpack[t.Options]) -> Any:
    """Converts grey, RGB or YUV to `format`, or to the format of `out`.

    Gives an array for "gray8", "rgb" and "rgba", and an Image for "bgr", "bgra", "nv12", "nv21" and
    "i420". `color_space` is that of a YUV result. Grey always has the full range.
    """
    if out is None:
        if format is None:
            raise TypeError("convert() needs a format, or out")
        out = target = output(source, format, color_space=color_space)
    else:
        target = as_format(out, source, format, color_space) if format else out
        _check_out(target, format, color_space)
    _native.convert(options, source, target)
    return out


@documented()
def demosaic(source: ImageLike, format: str = "rgb", *, out: ImageLike | None = None,
             **params: Unpack[t.DemosaicParams]) -> Any:
    """Colour or grey from a sensor's 8-bit Bayer mosaic, whose top left 2x2 pixels are `order`."""
    return transform(_native.demosaic, params, out, source, format=_formats.format_name(format))


@documented()
def extract_channel(source: ImageLike, channel: t.Channel, *, out: Array | None = None,
                    **params: Unpack[t.Options]) -> Array:
    """One channel as it is stored: "red", "green", "blue" or "alpha", or "y", "u" or "v"."""
    (width, height), format = size_and_format(source)
    if format in _formats.YUV and str(channel).lower() in ("u", "v"):
        width = (width + 1) // 2
        height = height if format in _formats.PACKED else (height + 1) // 2
    return transform(_native.extract_channel, {**params, "channel": channel}, out, source,
                     format="gray8", size=(width, height))


@documented()
def insert_channel(source: ImageLike, channel: t.Channel, *, out: ImageLike,
                   **params: Unpack[t.Options]) -> None:
    """Replaces one channel of `out`, which is RGB or YUV, by a grey image of that one's size."""
    _native.insert_channel({**params, "channel": channel}, source, out)


@documented()
def equalize(source: ImageLike, *, out: Array | None = None, **options: Unpack[t.Options]) -> Array:
    """Spreads the levels of an 8-bit grey image evenly. `out` may be the source."""
    return transform(_native.equalize, options, out, source, format="gray8")


@documented()
def clahe(source: ImageLike, *, out: Array | None = None, **params: Unpack[t.ClaheParams]) -> Array:
    """Equalises an 8-bit grey image tile by tile, with a limit on the gain in contrast."""
    return transform(_native.clahe, params, out, source, format="gray8")


@documented()
def stretch(source: ImageLike, *, out: Array | None = None,
            **params: Unpack[t.StretchParams]) -> Array:
    """Brings a picture of one channel to 8 bits: `low` becomes 0, and `high` 255.

    AutoRange can choose the two.
    """
    return transform(_native.stretch, params, out, source, format="gray8")


class AutoRange(Resource):
    """Chooses the values of deep frames to show as black and white, and keeps them steady."""

    @documented("auto_range_create")
    def __init__(self, **options: Unpack[t.Options]) -> None:
        self._handle = _native.auto_range_create(options)[1]

    @documented("auto_range_update")
    def update(self, frame: ImageLike, **params: Unpack[t.AutoRangeParams]) -> tuple[float, float]:
        """(low, high) for stretch() of the next frame. Zeros and hot pixels do not count."""
        chosen = room_for("value_range")
        _native.auto_range_update(params, self, frame, 1, chosen)
        low, high = chosen[0].item()
        return low, high

    def reset(self) -> None:
        """Forgets the frames so far."""
        _native.auto_range_reset({}, self)


@documented()
def in_range(source: ImageLike, *, out: Array | None = None,
             **params: Unpack[t.InRangeParams]) -> Array:
    """A mask of the pixels whose `channels` all lie from `low` to `high`.

    Each bound is a number, or three. The source may have any grey, RGB or YUV format.
    """
    return transform(_native.in_range, params, out, source, format="gray8")


@documented()
def threshold(source: ImageLike, *, out: Array | None = None,
              **params: Unpack[t.ThresholdParams]) -> Array:
    """A mask with 255 where a grey image is above `level`, and 0 elsewhere."""
    level: Any = params.get("level")
    # Statistics are floats. The same samples are above one as above its floor.
    if type(level) is not int and isinstance(level, (float, np.floating)) and math.isfinite(level):
        params["level"] = math.floor(level)
    return transform(_native.threshold, params, out, source, format="gray8")


@documented()
def otsu(source: ImageLike, *, out: Array | None = None,
         **params: Unpack[t.OtsuParams]) -> tuple[Array, int]:
    """Thresholds at the level that best parts the histogram in two. Gives (mask, level)."""
    mask, level = output(source, "gray8") if out is None else out, room_for("int32_t")
    _native.otsu(params, source, mask, level)
    return mask, int(level[0])


@documented()
def adaptive_threshold(source: ImageLike, *, out: Array | None = None,
                       **params: Unpack[t.AdaptiveThresholdParams]) -> Array:
    """A mask of the pixels above the mean of the box around them, less `offset`."""
    return transform(_native.adaptive_threshold, params, out, source, format="gray8")
