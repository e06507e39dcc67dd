"""Operations that move pixels."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import items, numbers, points, size_of
from ._calls import size_and_format, transform
from ._context import Resource
from ._docs import documented
from ._errors import choice_value
from ._image import ImageLike, Picture
from ._layouts import Array
from ._lenses import pinhole_from_lens
from ._records import vector_from_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types as t

__all__ = ["Map", "homography_from_quad", "map_from_lens", "orient", "polygon_mask", "pyramid_down",
           "remap", "resize", "warp_affine", "warp_perspective"]


@documented()
def resize(source: Picture, size: tuple[int, int] | None = None, *, out: Picture | None = None,
           **params: Unpack[t.ResizeParams]) -> Picture:
    """Scales to (width, height), or to the size of `out`."""
    if size is None and out is None:
        raise TypeError("resize() needs a size, or out")
    return transform(_native.resize, params, out, source, size=size)


@documented()
def orient(source: Picture, orientation: t.Orientation, *, out: Picture | None = None,
           **params: Unpack[t.Options]) -> Picture:
    """Turns clockwise or mirrors an image of any format, as "rotate_90" or "flip_h" says."""
    (width, height), _ = size_and_format(source)
    steps = choice_value("orientation", "orientation", orientation)
    size = (height, width) if steps & _native.ENUMS["orientation"]["transpose"] else (width, height)
    return transform(_native.orient, {**params, "orientation": orientation}, out, source, size=size)


@documented()
def pyramid_down(source: Picture, *, out: Picture | None = None,
                 **params: Unpack[t.PyramidParams]) -> Picture:
    """Blurs an 8-bit grey image and halves its sides, rounding up."""
    (width, height), _ = size_and_format(source)
    return transform(_native.pyramid_down, params, out, source,
                     size=((width + 1) // 2, (height + 1) // 2))


@documented()
def polygon_mask(vertices: ArrayLike, size: tuple[int, int] | None = None, *,
                 out: Array | None = None, **params: Unpack[t.PolygonMaskParams]) -> Array:
    """A mask of (width, height), or in `out`, of a polygon with whole coordinates."""
    if out is None:
        if size is None:
            raise TypeError("polygon_mask() needs a size, or out")
        out = np.zeros(size_of(size)[::-1], np.uint8)
    elif size is not None and size_of(size) != size_and_format(out)[0]:
        raise ValueError(f"out must have the size {size}, not {size_and_format(out)[0]}")
    given = items("vertices", "point", vertices)
    _native.polygon_mask(params, given, len(given), out)
    return out


@documented()
def warp_affine(source: Picture, matrix: ArrayLike, size: tuple[int, int] | None = None, *,
                out: Picture | None = None, **params: Unpack[t.WarpParams]) -> Picture:
    """Moves pixels by a 2x3 matrix, which takes (x, y, 1) of the source to the result.

    The result has `size`, or the size of `out` or of the source.
    """
    rows = numbers("matrix", matrix, np.float64)
    if rows.shape == (3, 3) and rows[2].tolist() == [0, 0, 1]:  # as fit() gives it
        rows = rows[:2]
    if rows.shape not in ((2, 3), (6,)):
        raise ValueError(f"matrix has the shape {rows.shape}; it must be (2, 3), or (3, 3) with a "
                         "last row of 0, 0, 1")
    return transform(_native.warp_affine, params, out, source, rows, size=size)


@documented()
def warp_perspective(source: Picture, homography: ArrayLike, size: tuple[int, int] | None = None, *,
                     out: Picture | None = None, **params: Unpack[t.WarpParams]) -> Picture:
    """As warp_affine(), with a 3x3 matrix."""
    return transform(_native.warp_perspective, params, out, source, homography, size=size)


@documented()
def homography_from_quad(from_points: ArrayLike, to_points: ArrayLike) -> Array:
    """The 3x3 matrix that takes four points to four others, for warp_perspective().

    Both go round the same way from the same corner, or the picture comes out mirrored or turned.
    A contour runs anticlockwise on the screen, and its convex_hull() clockwise.
    """
    matrix = np.zeros((3, 3))
    _native.homography_from_quad({}, points("from_points", from_points),
                                 points("to_points", to_points), matrix)
    return matrix


class Map(Resource):
    """For each pixel of a result, its place in a source. It never changes."""

    @documented("map_create")
    def __init__(self, x: ImageLike, y: ImageLike, source_size: tuple[int, int],
                 **params: Unpack[t.MapParams]) -> None:
        """`x` and `y` are float32 of the result's size, and hold the places in the source."""
        self._handle = _native.map_create(params, x, y, *size_of(source_size))[1]

    @property
    def size(self) -> tuple[int, int]:
        """(width, height) of the result."""
        _, _, width, height = vector_from_bytes("window", _native.map_window({}, self)[0])
        return width, height

    @documented("map_at")
    def at(self, x: int, y: int) -> tuple[float, float]:
        """The place of a pixel of the result, to 1/32 pixel; NaN if it has none."""
        across, down = vector_from_bytes("position", _native.map_at({}, self, x, y)[0])
        return across, down


@documented()
def map_from_lens(lens: t.Lens, pinhole: t.Pinhole | None = None,
                  **params: Unpack[t.MapParams]) -> Map:
    """A map that undistorts, by default to pinhole_from_lens(lens)."""
    if pinhole is None:
        pinhole = pinhole_from_lens(lens, context=params.get("context"))
    made = object.__new__(Map)
    made._handle = _native.map_from_lens(params, lens, pinhole)[1]
    return made


@documented()
def remap(source: Picture, map: Map, *, out: Picture | None = None,
          **params: Unpack[t.RemapParams]) -> Picture:
    """Takes each pixel from its place in the map."""
    if not isinstance(map, Map):
        raise TypeError(f"map must be a tarsier.Map, not {type(map).__name__}")
    return transform(_native.remap, params, out, source, map, size=map.size)
