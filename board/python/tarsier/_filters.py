"""Filters over neighbourhoods."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _native
from ._arguments import numbers
from ._calls import Params, output, transform, with_own
from ._docs import documented
from ._image import ImageLike, Picture
from ._layouts import Array
from ._records import vector_from_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types as t

__all__ = ["box_blur", "convolve", "dilate", "erode", "gaussian_blur", "median", "sobel",
           "valid_region"]


@documented()
def box_blur(source: Picture, *, out: Picture | None = None,
             **params: Unpack[t.BoxBlurParams]) -> Picture:
    """The mean of the box around each pixel of a grey or RGB image."""
    return transform(_native.box_blur, params, out, source)


@documented()
def gaussian_blur(source: Picture, *, out: Picture | None = None,
                  **params: Unpack[t.GaussianBlurParams]) -> Picture:
    """Blurs a grey or RGB image with a Gaussian of a given `side` or `sigma`."""
    return transform(_native.gaussian_blur, params, out, source)


def _with_weights(params: Params, weights: Any, weights_x: Any, weights_y: Any) -> Params:
    if weights is not None and weights_x is None and weights_y is None:
        matrix = numbers("weights", weights, "f4")
        if matrix.ndim != 2:
            raise ValueError(f"weights must be a matrix, not of the shape {matrix.shape}")
        return with_own(params, width=matrix.shape[1], height=len(matrix), weights=matrix)
    if weights is not None or weights_x is None or weights_y is None:
        raise TypeError("give either weights, or both weights_x and weights_y")
    row, column = numbers("weights_x", weights_x, "f4"), numbers("weights_y", weights_y, "f4")
    return with_own(params, width=row.size, height=column.size, weights_x=row, weights_y=column)


@documented()
def convolve(source: Picture, weights: ArrayLike | None = None, *,
             weights_x: ArrayLike | None = None, weights_y: ArrayLike | None = None,
             out: Picture | None = None, **params: Unpack[t.ConvolveParams]) -> Picture:
    """Filters with a matrix of weights, or faster with a row and a column of them.

    They are neither scaled nor flipped. The result has the source's format, and is held to its
    range.
    """
    return transform(_native.convolve, _with_weights(params, weights, weights_x, weights_y), out,
                     source)


@documented()
def median(source: Picture, *, out: Picture | None = None,
           **params: Unpack[t.MedianParams]) -> Picture:
    """The median of the square around each pixel of a grey or RGB image."""
    return transform(_native.median, params, out, source)


@documented()
def erode(source: Picture, *, out: Picture | None = None,
          **params: Unpack[t.MorphologyParams]) -> Picture:
    """The least value under a shape centred on each pixel of an 8-bit grey image."""
    return transform(_native.erode, params, out, source)


@documented()
def dilate(source: Picture, *, out: Picture | None = None,
           **params: Unpack[t.MorphologyParams]) -> Picture:
    """The greatest value under a shape centred on each pixel of an 8-bit grey image."""
    return transform(_native.dilate, params, out, source)


@documented()
def sobel(source: ImageLike, *, out: tuple[ImageLike, ImageLike] | None = None,
          **params: Unpack[t.SobelParams]) -> tuple[Array, Array]:
    """The derivatives (dx, dy) of an 8-bit grey image: int16, or int32 for gradient=7."""
    format = "s32" if params.get("gradient") == 7 else "s16"
    pair: Any = (output(source, format), output(source, format)) if out is None else out
    dx, dy = pair
    _native.sobel(params, source, dx, dy)
    return dx, dy


def valid_region(operation: str, source: ImageLike, **params: Any) -> tuple[int, ...]:
    """The box (x0, y0, x1, y1) in which a filter's result does not depend on the border.

    That is all that it writes with border="undefined". `params` are those of the operation.
    """
    name = "morphology" if operation in ("erode", "dilate") else operation
    function = getattr(_native, f"{name}_valid_region", None)
    if function is None:
        raise ValueError(f"{operation!r} is not an operation with a valid region")
    params.pop("context", None)
    given: Params = params
    if operation == "convolve":
        weights = [params.pop(each, None) for each in ("weights", "weights_x", "weights_y")]
        given = _with_weights(params, *weights)
    return vector_from_bytes("window", function(given, source)[0])
