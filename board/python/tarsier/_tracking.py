"""What follows things from frame to frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from . import _types as t
from ._arguments import items, joined, same_length, size_of
from ._calls import output, size_and_format
from ._context import Context, Resource
from ._docs import documented
from ._image import Image, ImageLike, adopt
from ._layouts import Array, room_for
from ._records import list_from_c, record_from_bytes

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["BlobTracker", "LineCounter", "MotionDetector", "Pyramid", "Tracker", "flow"]


class Pyramid(Resource):
    """A grey frame of (width, height) at its full size, a half, a quarter and so on."""

    @documented("pyramid_create")
    def __init__(self, size: tuple[int, int], levels: int = 4,
                 **options: Unpack[t.Options]) -> None:
        self._handle = _native.pyramid_create(options, *size_of(size), levels)[1]

    @documented("pyramid_build")
    def build(self, source: ImageLike, **params: Unpack[t.PyramidParams]) -> Pyramid:
        """Makes all levels from an 8-bit grey frame of its size, and gives the pyramid itself."""
        _native.pyramid_build(params, source, self)
        return self

    def level(self, level: int) -> Array:
        """A copy of one level, where 0 is the full size."""
        image = _native.pyramid_level({}, self, level)[0]
        if image is None:
            raise ValueError(f"the pyramid has no level {level}")
        return adopt(image, Image).array


def _as_pyramid(frame: Pyramid | ImageLike, levels: int, context: Context | None) -> Pyramid:
    if isinstance(frame, Pyramid):
        return frame
    return Pyramid(size_and_format(frame)[0], levels, context=context).build(frame, context=context)


@documented()
def flow(from_frame: Pyramid | ImageLike, to_frame: Pyramid | ImageLike, points: ArrayLike, *,
         guesses: ArrayLike | None = None, **params: Unpack[t.FlowParams]) -> Array:
    """Finds points of one 8-bit grey frame in another, starting from `guesses` if given.

    Points help each other, so pass all in one call. A Pyramid in the place of a frame saves
    building it twice.
    """
    context = params.get("context")
    levels = params.get("levels") or _native.STRUCTS["flow_params"][1]["levels"][3]
    frames = [_as_pyramid(each, levels, context) for each in (from_frame, to_frame)]
    starts = items("points", "position", points)
    hints = starts if guesses is None else items("guesses", "position", guesses)
    results = room_for("flow_result", same_length(points=starts, guesses=hints))
    _native.flow(params, *frames, starts, None if guesses is None else hints, len(starts), results)
    return list_from_c("flow_result", results)


class Tracker(Resource):
    """Follows up to `max_tracks` corners through a video, and replaces those that are lost."""

    @documented("tracker_create")
    def __init__(self, max_tracks: int = 300, **options: Unpack[t.Options]) -> None:
        self._handle = _native.tracker_create(options, max_tracks)[1]
        self._capacity = max_tracks

    @documented("tracker_update")
    def update(self, frame: ImageLike, **params: Unpack[t.TrackerParams]) -> Array:
        """The tracks in the next grey frame, oldest first.

        `flow` and `fit` are dicts of the keywords of those two functions.
        """
        tracks = room_for("track", self._capacity)
        return tracks[:_native.tracker_update(params, self, frame, tracks, len(tracks))[1][0]]

    @documented("tracker_guess")
    def guess(self, guesses: Array, **options: Unpack[t.Options]) -> None:
        """Takes tracks of update() whose x and y are where they are expected in the next frame."""
        given = items("guesses", "track", guesses)
        _native.tracker_guess(options, self, given, len(given))

    @property
    def motion(self) -> t.FitResult | None:
        """The motion into the latest frame; None without `fit`, or if none was found."""
        motion = _native.tracker_motion({}, self)[0]
        return None if motion is None else record_from_bytes(t.FitResult, motion)

    @property
    def pyramid(self) -> Pyramid | None:
        """A copy of the latest frame's, such as for flow(); None before the first frame."""
        levels = room_for("int32_t")
        described = _native.tracker_frame({}, self, levels)[0]
        if described is None:
            return None
        frame = adopt(described, Image)
        return Pyramid(frame.size, levels[0]).build(frame)

    @documented("tracker_drop")
    def drop(self, id: int) -> bool:
        """Ends a track. False if none has this id."""
        return bool(_native.tracker_drop({}, self, id)[0])

    @documented("tracker_reset")
    def reset(self) -> None:
        """Ends all tracks, and counts ids from 0 again."""
        _native.tracker_reset({}, self)


class BlobTracker(Resource):
    """Gives up to `max_tracks` blobs ids that last from frame to frame, and velocities."""

    @documented("blob_tracker_create")
    def __init__(self, max_tracks: int = 64, **options: Unpack[t.Options]) -> None:
        self._handle = _native.blob_tracker_create(options, max_tracks)[1]
        self._capacity = max_tracks

    @documented("blob_tracker_update")
    def update(self, blobs: Any, **params: Unpack[t.BlobTrackerParams]) -> Array:
        """The tracks, oldest first, after the next frame's components() or rows of boxes."""
        blobs = joined(blobs)
        has_boxes = isinstance(blobs, np.ndarray) and "box" in (blobs.dtype.names or ())
        boxes = items("blobs", "window", blobs["box"] if has_boxes else blobs)
        given, tracks = room_for("blob", len(boxes)), room_for("blob_track", self._capacity)
        given["box"] = boxes
        count = _native.blob_tracker_update(params, self, given, len(given), tracks, len(tracks))[1]
        return list_from_c("blob_track", tracks[:count[0]])

    @documented("blob_tracker_reset")
    def reset(self) -> None:
        """Ends all tracks, and counts ids from 1 again."""
        _native.blob_tracker_reset({}, self)


class LineCounter(Resource):
    """Counts the tracks that pass between two points (x, y), in each direction."""

    @documented("line_counter_create")
    def __init__(self, start: ArrayLike, end: ArrayLike, **options: Unpack[t.Options]) -> None:
        self._handle = _native.line_counter_create(options, start, end)[1]

    @documented("line_counter_update")
    def update(self, tracks: Any, **params: Unpack[t.LineCounterParams]) -> Array:
        """The crossings of the next frame, from all that BlobTracker.update() gave for it.

        Each has an `id`, and a `direction`: "left", "right", "up" or "down".
        """
        given = items("tracks", "blob_track", tracks)
        found = room_for("crossing", len(given))
        count = _native.line_counter_update(params, self, given, len(given), found, len(found))[1]
        return list_from_c("crossing", found[:count[0]])

    @property
    def totals(self) -> t.CrossingTotals:
        """The crossings so far: `left` and `right`, or `up` and `down`."""
        return record_from_bytes(t.CrossingTotals, _native.line_counter_totals({}, self)[0])

    @documented("line_counter_reset")
    def reset(self) -> None:
        """Forgets all tracks, and counts from 0 again."""
        _native.line_counter_reset({}, self)


class MotionDetector(Resource):
    """Finds what moves in front of a still camera, from a background that it learns."""

    @documented("motion_detector_create")
    def __init__(self, **options: Unpack[t.Options]) -> None:
        self._handle = _native.motion_detector_create(options)[1]
        self._keeper: Context | None = None  # the OpenCL context that holds the background

    @documented("motion_detector_update")
    def update(self, frame: ImageLike, *, out: Array | None = None,
               **params: Unpack[t.MotionParams]) -> Array:
        """The mask of what moves in the next 8-bit grey frame. The first only starts it."""
        mask: Array = output(frame, "gray8") if out is None else out
        _native.motion_detector_update(params, self, frame, mask)
        context = params.get("context") or getattr(frame, "context", getattr(mask, "context", None))
        self._keeper = context if context and context.backend == "opencl" else None
        return mask

    @property
    def background(self) -> Array | None:
        """A copy of the scene without what moves; None before the first frame."""
        image = _native.motion_detector_read({"context": self._keeper}, self)[1]
        return None if image is None else adopt(image, Image).array

    @documented("motion_detector_reset")
    def reset(self) -> None:
        """Makes the next frame the first."""
        _native.motion_detector_reset({}, self)
