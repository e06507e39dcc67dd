"""Arithmetic on images, and statistics of them."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from . import _types as t
from ._arguments import numbers
from ._calls import checked_limit, measure, size_and_format, transform
from ._docs import documented
from ._image import ImageLike, Picture
from ._layouts import Array, room_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Extremes", "absdiff", "add", "bitwise_and", "bitwise_not", "bitwise_or", "bitwise_xor",
           "blend", "histogram", "integral", "look_up", "masked_copy", "mean_deviation", "minmax",
           "percentiles", "subtract"]


@documented()
def absdiff(a: Picture, b: Picture, *, out: Picture | None = None,
            **params: Unpack[t.ArithmeticParams]) -> Picture:
    """|a - b|, for two grey or RGB images of one size and format. `out` may be either."""
    return transform(_native.absdiff, params, out, a, b)


@documented()
def add(a: Picture, b: Picture, *, out: Picture | None = None,
        **params: Unpack[t.ArithmeticParams]) -> Picture:
    """a + b, held to the range of the samples. `out` may be either."""
    return transform(_native.add, params, out, a, b)


@documented()
def subtract(a: Picture, b: Picture, *, out: Picture | None = None,
             **params: Unpack[t.ArithmeticParams]) -> Picture:
    """a - b, held to the range of the samples. `out` may be either."""
    return transform(_native.subtract, params, out, a, b)


@documented()
def bitwise_and(a: Picture, b: Picture, *, out: Picture | None = None,
                **params: Unpack[t.ArithmeticParams]) -> Picture:
    """a & b; of masks, their intersection. `out` may be either."""
    return transform(_native.bitwise_and, params, out, a, b)


@documented()
def bitwise_or(a: Picture, b: Picture, *, out: Picture | None = None,
               **params: Unpack[t.ArithmeticParams]) -> Picture:
    """a | b; of masks, their union. `out` may be either."""
    return transform(_native.bitwise_or, params, out, a, b)


@documented()
def bitwise_xor(a: Picture, b: Picture, *, out: Picture | None = None,
                **params: Unpack[t.ArithmeticParams]) -> Picture:
    """a ^ b; of masks, the pixels that differ. `out` may be either."""
    return transform(_native.bitwise_xor, params, out, a, b)


@documented()
def blend(a: Picture, b: Picture, *, out: Picture | None = None,
          **params: Unpack[t.BlendParams]) -> Picture:
    """a * weight_a + b * weight_b + offset, rounded and held to the range of the samples."""
    return transform(_native.blend, params, out, a, b)


@documented()
def bitwise_not(source: Picture, *, out: Picture | None = None,
                **params: Unpack[t.ArithmeticParams]) -> Picture:
    """~source; of a mask, its complement. `out` may be the source."""
    return transform(_native.bitwise_not, params, out, source)


@documented()
def look_up(source: Picture, table: ArrayLike, *, out: Picture | None = None,
            **params: Unpack[t.ArithmeticParams]) -> Picture:
    """Replaces each sample of an 8-bit grey or RGB image by its entry in a table of 256."""
    return transform(_native.look_up, params, out, source, table)


@documented()
def masked_copy(source: Picture, mask: ImageLike, *, out: Picture | None = None,
                **params: Unpack[t.ArithmeticParams]) -> Picture:
    """Copies the pixels whose mask is not 0. The others keep their values in `out`, or are 0."""
    return transform(_native.masked_copy, params, out, source, mask)


@documented()
def histogram(source: ImageLike, bins: int = 256, **params: Unpack[t.StatisticsParams]) -> Array:
    """The count of pixels in each of `bins` equal parts of the levels; a power of two of them."""
    bins = operator.index(bins)
    counts = room_for("uint32_t", max(0, min(bins, 1 << 16)))  # the library refuses more
    _native.histogram(params, source, counts, bins)
    return counts


@documented()
def mean_deviation(source: ImageLike,
                   **params: Unpack[t.StatisticsParams]) -> t.Distribution | None:
    """The mean and standard deviation; None if the mask leaves no pixel."""
    distribution = measure(_native.mean_deviation, params, t.Distribution, source)
    return distribution if distribution.pixels else None


@documented()
def percentiles(source: ImageLike, percents: ArrayLike,
                **params: Unpack[t.StatisticsParams]) -> Any:
    """A level for one percent, or an array of them for several, as numpy.percentile() gives.

    They are NaN if the mask leaves no pixel.
    """
    wanted = numbers("percents", percents, np.float64)
    levels = np.zeros(wanted.size)
    _native.percentiles(params, source, wanted, wanted.size, levels)
    return levels.reshape(wanted.shape)[()]


@documented()
def integral(source: ImageLike, *, out: Array | None = None,
             **params: Unpack[t.IntegralParams]) -> Array:
    """An int32 array whose [y, x] is the sum of all pixels above row y and left of column x.

    It is one wider and higher than the source, which is 8-bit grey. Past 8 million pixels the sums
    can wrap around.
    """
    (width, height), _ = size_and_format(source)
    return transform(_native.integral, params, out, source, format="s32",
                     size=(width + 1, height + 1))


class Extremes(NamedTuple):
    """The least and greatest value, the first pixels (x, y) that have each, and how many do."""

    min: float
    max: float
    min_locations: Array
    max_locations: Array
    min_count: int
    max_count: int


@documented()
def minmax(source: ImageLike, *, limit: int | None = 1,
           **params: Unpack[t.MinmaxParams]) -> Extremes | None:
    """The extremes, with up to `limit` locations of each; None if no pixel has a value."""
    (width, height), _ = size_and_format(source)
    most = checked_limit(limit)
    capacity = width * height if most is None else min(most, width * height)
    values, asked = room_for("extremes"), room_for("occurrences", 2)
    places = [room_for("point", capacity) for _ in asked]
    asked["locations"] = [each.ctypes.data for each in places]
    asked["capacity"] = capacity
    if _native.minmax(params, source, values, asked[:1], asked[1:])[0] != 0:
        return None
    low, high = values[0].item()
    lows, highs = asked["total"].tolist()
    return Extremes(low, high, places[0][:lows].copy(), places[1][:highs].copy(), lows, highs)
