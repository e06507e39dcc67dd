"""Corners, edges, lines, circles, chessboards, pages and tags."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from . import _types as t
from ._arguments import items, joined
from ._calls import find, measure, transform, with_own
from ._docs import documented
from ._errors import choice_value
from ._image import ImageLike
from ._layouts import Array, room_for
from ._records import record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["canny", "chessboard", "chessboard_details", "corners", "fast", "find_page", "harris",
           "harris_from_gradients", "hough_circles", "hough_lines", "hough_segments", "subpixel",
           "tag_cells", "tag_id_count", "tag_pose", "tags"]


@documented()
def harris(source: ImageLike, *, out: Array | None = None,
           **params: Unpack[t.HarrisParams]) -> Array:
    """The Harris score of each pixel of an 8-bit grey image, as float32."""
    return transform(_native.harris, params, out, source, format="f32")


@documented()
def harris_from_gradients(dx: ImageLike, dy: ImageLike, *, out: Array | None = None,
                          **params: Unpack[t.HarrisParams]) -> Array:
    """As harris(), from the gradients of sobel()."""
    return transform(_native.harris_from_gradients, params, out, dx, dy, format="f32")


@documented()
def canny(source: ImageLike, *, out: Array | None = None, **params: Unpack[t.CannyParams]) -> Array:
    """A mask of the thin edges of an 8-bit grey image. `out` may be the source."""
    return transform(_native.canny, params, out, source, format="gray8")


@documented()
def corners(source: ImageLike, *, limit: int | None = None,
            **params: Unpack[t.CornersParams]) -> Array:
    """Up to `limit` Harris or Shi-Tomasi corners of an 8-bit grey image, strongest first."""
    return find(_native.corners, params, "corner", limit, source)


@documented()
def fast(source: ImageLike, *, limit: int | None = None, **params: Unpack[t.FastParams]) -> Array:
    """Up to `limit` FAST-9 corners of an 8-bit grey image, strongest first."""
    return find(_native.fast, params, "corner", limit, source)


@documented()
def subpixel(source: ImageLike, corners: ArrayLike, **params: Unpack[t.SubpixelParams]) -> Array:
    """A copy of corners, or of rows of (x, y), each moved to where its edges meet."""
    corners = joined(corners)
    places = items("corners", "position", corners)
    moved = room_for("corner", len(places))
    moved["x"], moved["y"] = places.T
    _native.subpixel(params, source, moved, len(moved))
    if not isinstance(corners, np.ndarray) or not corners.dtype.names:
        return np.stack([moved["x"], moved["y"]], axis=-1)
    result: Array = corners.flatten()
    result["x"], result["y"] = moved["x"], moved["y"]
    return result


@documented()
def hough_lines(edges: ImageLike, *, limit: int | None = None,
                **params: Unpack[t.HoughLinesParams]) -> Array:
    """Up to `limit` lines through a mask of edges, most votes first.

    A line is x cos(theta) + y sin(theta) = rho. Angles are in radians, and DEGREE is one degree.
    """
    return find(_native.hough_lines, params, "line", limit, edges)


@documented()
def hough_segments(edges: ImageLike, *, limit: int | None = None,
                   **params: Unpack[t.HoughSegmentsParams]) -> Array:
    """Up to `limit` straight segments in a mask of edges, most votes first.

    The keywords that are not explained here are those of hough_lines().
    """
    return find(_native.hough_segments, params, "segment", limit, edges)


@documented()
def hough_circles(source: ImageLike, *, limit: int | None = None,
                  **params: Unpack[t.HoughCirclesParams]) -> Array:
    """Up to `limit` discs and rings in an 8-bit grey image, which needs no blur; best first."""
    return find(_native.hough_circles, params, "circle", limit, source)


@documented(without="ChessboardInfo")
def chessboard(source: ImageLike, **params: Unpack[t.ChessboardParams]) -> Array:
    """The inner corners of a board in an 8-bit grey image, as rows of (x, y): all, or none."""
    return chessboard_details(source, **params)[0]


@documented("chessboard")
def chessboard_details(source: ImageLike,
                       **params: Unpack[t.ChessboardParams]) -> tuple[Array, t.ChessboardInfo]:
    """As chessboard(), but gives (corners, info), with the board's blur or its true size."""
    info = room_for("chessboard_info")
    corners = find(_native.chessboard, params, "position", t.MAX_CHESSBOARD_SIDE ** 2, source, info)
    return corners, record_of(t.ChessboardInfo, info[0])


@documented()
def find_page(source: ImageLike, **params: Unpack[t.FindPageParams]) -> t.Page | None:
    """The page in an 8-bit grey photo, with its corners clockwise from the top left; or None."""
    page = measure(_native.find_page, params, t.Page, source)
    return page if page.is_found else None


@documented()
def tags(source: ImageLike, *, family: str | Iterable[str] = "36h11", limit: int | None = None,
         **params: Unpack[t.TagsParams]) -> Array:
    """Up to `limit` AprilTags and ArUco markers in an 8-bit grey image, largest first.

    `family` is "36h11", "25h9", "16h5", "aruco4x4", "aruco5x5" or "aruco6x6", a list of them, or
    "all".
    """
    names = [name.strip() for name in family.split(",")] if isinstance(family, str) else family
    families = t.ALL_TAG_FAMILIES if names == ["all"] else sum(
        {1 << choice_value("family", "tag_family", name) for name in names})
    return find(_native.tags, with_own(params, families=families), "tag", limit, source)


@documented()
def tag_pose(lens: t.Lens, tag: np.void | t.Tag,
             **params: Unpack[t.TagPoseParams]) -> t.TagPoseResult | None:
    """Both poses of an item of tags(); None if a corner is beyond the lens's model."""
    given = items("tag", "tag", tag)
    if len(given) != 1:
        raise ValueError(f"tag must be one item of tags(), not a list of {len(given)}")
    poses = measure(_native.tag_pose, params, t.TagPoseResult, lens, given)
    return poses if poses.is_found else None


def tag_id_count(family: t.TagFamily) -> int:
    """A family's ids run from 0 to one less than this."""
    return int(_native.tag_id_count({}, family)[0])


def tag_cells(family: t.TagFamily, id: int) -> Array:
    """A tag's black square with a pixel for each cell. Print it with a white margin of a cell."""
    cells = room_for("uint8_t", t.MAX_TAG_CELLS)
    side = _native.tag_cells({}, family, id, cells)[0]
    if not side:
        raise ValueError(f"id is {id}; those of {family} are 0 to {tag_id_count(family) - 1}")
    return cells[:side * side].reshape(side, side)
