"""Lenses, their calibration, robust fits and poses."""

from __future__ import annotations

from collections.abc import Sequence
from operator import index
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments, _native
from . import _types as t
from ._arguments import items, same_length, size_of
from ._calls import measure
from ._context import Resource
from ._docs import documented
from ._layouts import Array, room_for
from ._records import record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["ViewPicker", "calibrate", "find_pose", "fit", "lens_check", "lens_scale",
           "pinhole_check", "pinhole_from_lens", "project", "undistort_points", "unproject"]


def lens_check(lens: t.Lens) -> None:
    """Raises ValueError unless the functions that take a lens would take this one."""
    _native.lens_check({}, lens)


def pinhole_check(pinhole: t.Pinhole) -> None:
    """Raises ValueError unless the functions that take a pinhole would take this one."""
    _native.pinhole_check({}, pinhole)


@documented()
def lens_scale(lens: t.Lens, size: tuple[int, int]) -> t.Lens:
    """The lens for the same view in pictures of another (width, height)."""
    return measure(_native.lens_scale, {}, t.Lens, lens, *size_of(size))


@documented()
def pinhole_from_lens(lens: t.Lens, **params: Unpack[t.PinholeFromLensParams]) -> t.Pinhole:
    """An ideal camera to undistort to; by default the widest that sees only what the lens sees."""
    return measure(_native.pinhole_from_lens, params, t.Pinhole, lens)


@documented()
def project(lens: t.Lens, points: ArrayLike, **params: Unpack[t.ProjectParams]) -> Array:
    """The pixels (x, y) at which points (x, y, z) are seen; NaN beyond the lens's model."""
    given = items("points", "vector3", points)
    pixels = np.zeros((len(given), 2))
    _native.project(params, lens, given, pixels, None)
    return pixels


@documented()
def unproject(lens: t.Lens, pixels: ArrayLike, **params: Unpack[t.UnprojectParams]) -> Array:
    """The ray (x, y, z) of length 1 that each pixel sees; NaN beyond the lens's model."""
    given = _arguments.points("pixels", pixels)
    rays = room_for("vector3", len(given))
    _native.unproject(params, lens, given, rays, None)
    return rays


@documented()
def undistort_points(lens: t.Lens, pixels: ArrayLike,
                     **params: Unpack[t.UndistortPointsParams]) -> Array:
    """Where a pinhole sees what each pixel (x, y) sees; NaN where it cannot."""
    given = _arguments.points("pixels", pixels)
    undistorted = np.zeros(given.shape)
    _native.undistort_points(params, lens, given, undistorted, None)
    return undistorted


@documented()
def fit(from_points: ArrayLike, to_points: ArrayLike,
        **params: Unpack[t.FitParams]) -> tuple[t.FitResult | None, Array]:
    """The motion that explains the most matches between two lists of points.

    Gives (motion, inliers): a FitResult, or None if nothing was found, and a bool for each match.
    """
    starts = _arguments.points("from_points", from_points)
    ends = _arguments.points("to_points", to_points)
    result = room_for("fit_result")
    inliers = room_for("bool", same_length(from_points=starts, to_points=ends))
    _native.fit(params, starts, ends, result, inliers)
    return record_of(t.FitResult, result[0]) if result["is_found"][0] else None, inliers


@documented()
def find_pose(lens: t.Lens, points: ArrayLike, pixels: ArrayLike,
              **params: Unpack[t.FindPoseParams]) -> tuple[t.PoseResult | None, Array]:
    """Where an object is, from its points (x, y, z) and the pixels at which they are seen.

    Gives (poses, inliers): a PoseResult, or None if nothing was found, and a bool for each match.
    """
    known, seen = items("points", "vector3", points), _arguments.points("pixels", pixels)
    result = room_for("pose_result")
    inliers = room_for("bool", same_length(points=known, pixels=seen))
    _native.find_pose(params, lens, known, seen, result, inliers)
    return record_of(t.PoseResult, result[0]) if result["count"][0] else None, inliers


def _split_views(views: Any, columns: int, rows: int) -> list[Array]:
    """From a list of views, or from the corners of all in one list."""
    count = max(1, columns * rows)
    views = list(views)
    if views and (np.ndim(views[0]) > 1 or not np.size(views[0])):
        split = [_arguments.points("views", view) for view in views]
    else:
        corners = _arguments.points("views", views)
        split = [corners[first:first + count] for first in range(0, len(corners), count)]
    for number, view in enumerate(split):
        if len(view) not in (0, count):
            raise ValueError(f"view {number} has {len(view)} corners, but columns={columns} and "
                             f"rows={rows} make {count}")
    return split


@documented()
def calibrate(views: Sequence[ArrayLike] | Array, size: tuple[int, int],
              **params: Unpack[t.CalibrateParams]) -> tuple[t.Calibration, Array]:
    """A lens from what chessboard() found in three or more pictures of (width, height).

    Gives a Calibration, and a structured array with an item for each view, of which empty ones are
    not used. Raises ValueError, which says what to do, if the views do not determine the lens.
    """
    width, height = size_of(size)
    defaults = _native.STRUCTS["calibrate_params"][1]
    given: dict[str, Any] = dict(params)
    for side in ("columns", "rows"):
        given[side] = index(defaults[side][3] if given.get(side) is None else given[side])
    split = _split_views(views, given["columns"], given["rows"])
    seen = [number for number, view in enumerate(split) if len(view)]
    corners = np.concatenate([np.zeros((0, 2)), *split])
    if (corners > (width, height)).any():  # as when an array's shape is given
        raise ValueError(f"corners lie outside {width}x{height}; size must be (width, height)")
    result, fitted = room_for("calibration"), room_for("calibration_view", len(seen) + 1)
    if _native.calibrate(given, corners, width, height, result, fitted)[0] != 0:
        raise ValueError(_native.error_text({})[0])
    each = room_for("calibration_view", len(split))
    each["rms"] = np.inf
    each[seen] = fitted[:-1]
    return record_of(t.Calibration, result[0]), each


class ViewPicker(Resource):
    """Keeps the sharp and varied views of a chessboard in a stream, and says what is missing."""

    @documented("view_picker_create")
    def __init__(self, size: tuple[int, int], **params: Unpack[t.ViewPickerParams]) -> None:
        """For frames of (width, height)."""
        self._handle = _native.view_picker_create(params, *size_of(size))[1]

    @documented("view_picker_update")
    def update(self, corners: ArrayLike, blur: float, timestamp_ns: int,
               **options: Unpack[t.Options]) -> t.PickerProgress:
        """Takes what chessboard_details() gave for the next frame, and keeps it if it is needed."""
        return measure(_native.view_picker_update, options, t.PickerProgress, self,
                       _arguments.points("corners", corners), blur, timestamp_ns)

    @property
    def corners(self) -> Array:
        """Those of all kept views, for calibrate()."""
        return np.frombuffer(_native.view_picker_corners({}, self)[0]).reshape(-1, 2).copy()
