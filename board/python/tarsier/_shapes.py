"""Blobs, contours, and the measures of any list of points."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _native
from . import _types as t
from ._calls import Native, Params, checked_limit, find, measure
from ._docs import documented
from ._image import ImageLike
from ._layouts import Array, room_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["components", "contours", "convex_hull", "enclosing_box", "enclosing_circle",
           "measure_shape", "simplify"]


@documented()
def components(source: ImageLike, *, limit: int | None = None, labels: Array | None = None,
               **params: Unpack[t.ComponentsParams]) -> Array:
    """Up to `limit` blobs of non-zero pixels, largest first.

    `labels` is an int32 array of the source's size, which receives i + 1 for the pixels of blob i.
    """
    return find(_native.components, params, "blob", limit, source, labels)


def _with_points(contours: Array, points: Array) -> Array:
    kept = [name for name in contours.dtype.names or () if name not in ("first", "count")]
    result = np.zeros(len(contours), [("points", object), *((n, contours.dtype[n]) for n in kept)])
    for name in kept:
        result[name] = contours[name]
    for i, (first, count) in enumerate(contours[["first", "count"]].tolist()):
        result["points"][i] = points[first:first + count]
    return result


@documented()
def contours(source: ImageLike, *, limit: int | None = None,
             **params: Unpack[t.ContoursParams]) -> Array:
    """Up to `limit` outlines of the blobs of non-zero pixels and their holes, largest first.

    Each has "points", an array of rows of (x, y); "parent", the index of the contour around it or
    -1; "depth", which is odd for a hole; "area" in pixels; and "box".
    """
    most = checked_limit(limit)
    capacity, point_capacity = 1024, 32768
    while True:
        capacity = capacity if most is None else min(capacity, most)
        found, points = room_for("contour", capacity), room_for("point", point_capacity)
        _, (stored, more), (point_count, lacks_points) = _native.contours(
            params, source, found, capacity, points, point_capacity)
        if not more or stored == most:
            return _with_points(found[:stored], points[:point_count].copy())
        capacity *= 1 if lacks_points else 8
        point_capacity *= 4


def _subset(function: Native, params: Params, points: ArrayLike) -> Array:
    given = _arguments.points("points", points)
    kept = np.zeros_like(given)
    return kept[:function(params, given, kept)[1][0]].copy()


@documented()
def measure_shape(points: ArrayLike, **params: Unpack[t.MeasureShapeParams]) -> t.ShapeMeasures:
    """The area, perimeter and centroid of the polygon through the points."""
    return measure(_native.measure_shape, params, t.ShapeMeasures,
                   _arguments.points("points", points))


@documented()
def simplify(points: ArrayLike, **params: Unpack[t.SimplifyParams]) -> Array:
    """Keeps those points of a path that are its corners, by the Douglas-Peucker method."""
    return _subset(_native.simplify, params, points)


@documented()
def convex_hull(points: ArrayLike, **params: Unpack[t.EncloseParams]) -> Array:
    """The corners of the points' convex hull, clockwise on the screen from the leftmost."""
    return _subset(_native.convex_hull, params, points)


@documented()
def enclosing_box(points: ArrayLike, **params: Unpack[t.EncloseParams]) -> t.RotatedBox:
    """The rectangle of least area around the points, at any angle."""
    return measure(_native.enclosing_box, params, t.RotatedBox,
                   _arguments.points("points", points))


@documented()
def enclosing_circle(points: ArrayLike, **params: Unpack[t.EncloseParams]) -> t.Disc:
    """The least circle around the points."""
    return measure(_native.enclosing_circle, params, t.Disc, _arguments.points("points", points))
