"""Cameras, and the reading of video."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _formats, _native
from . import _types as t
from ._arguments import size_of
from ._calls import with_own
from ._context import Resource
from ._docs import documented
from ._errors import STATUS
from ._files import Path
from ._image import Image, adopt
from ._layouts import room_for
from ._records import record_from_bytes, record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Camera", "Frame", "cameras", "scene_locate"]

# A wait is cut into steps, so that Ctrl-C and another thread's close() are soon noticed.
_STEP_SECONDS = 0.1


class Frame(Image):
    """A camera's frame, in the camera's format. It is yours to keep and to draw on."""

    timestamp_ns: int  # live: the capture, on the clock of time.monotonic_ns(); else into the video
    sequence: int  # from 0, counting dropped frames too
    dropped: int  # since the frame before
    gray16_white: int  # the value of white, if the format is gray16


class Camera(Resource):
    """A source of frames. Iterate over it to get each Frame, or the newest if it is live."""

    @documented("camera_open")
    def __init__(self, name: Path = "camera", *, size: tuple[int, int] | None = None,
                 format: str | None = None, **params: Unpack[t.CameraParams]) -> None:
        """Opens "camera", "camera:1", "/dev/video0", "scene", a video, or pictures.

        Pictures are one file, or numbered ones such as "frames/%04d.png". `size` and `format` are
        wishes, like most keywords, and `mode` tells what was granted.
        """
        if isinstance(name, int):
            raise TypeError(f'name must be text, such as "camera:{name}" or "/dev/video{name}"')
        width, height = (0, 0) if size is None else size_of(size)
        self._params = with_own(params, width=width, height=height,
                                format=format and _formats.format_name(format))
        self._handle = _native.camera_open(self._params, os.fsencode(name))[1]

    @property
    def mode(self) -> t.CameraMode:
        """What the source delivers."""
        return record_from_bytes(t.CameraMode, _native.camera_granted({}, self)[0])

    @property
    def kind(self) -> str:
        """One of "libcamera", "v4l2", "scene", "y4m", "ffmpeg" and "images"."""
        return str(_native.camera_kind({}, self)[0])

    @documented("camera_adjust")
    def adjust(self, **params: Unpack[t.CameraParams]) -> None:
        """Changes the given settings, but not the sensor's mode. 0 makes one automatic again."""
        changed = {**self._params, **params}
        _native.camera_adjust(changed, self)
        self._params = changed

    def read(self, timeout: float | None = None) -> Frame | None:
        """The next frame, or None at the end. Raises TimeoutError after `timeout` seconds."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        facts = room_for("frame_facts")
        while True:
            wait = min(_STEP_SECONDS, max(0.0, deadline - time.monotonic()))
            try:
                image = _native.camera_read({}, self, round(1000 * wait), facts)[1]
                break
            except TimeoutError:
                if time.monotonic() >= deadline:
                    raise
        if image is None:
            return None
        frame = adopt(image, Frame)
        vars(frame).update(zip(facts.dtype.names or (), facts[0].item()))
        return frame

    def __iter__(self) -> Iterator[Frame]:
        while (frame := self.read()) is not None:
            yield frame


def cameras() -> list[t.CameraInfo]:
    """The sources that this machine offers: its cameras, then the built-in scene."""
    info = room_for("camera_info")
    info["size"] = info.itemsize
    found: list[t.CameraInfo] = []
    while _native.describe_camera({}, len(found), info)[0] != STATUS["end"]:
        found.append(record_of(t.CameraInfo, info[0]))
    return found


@documented()
def scene_locate(object: t.SceneObject, size: tuple[int, int],
                 sequence: int) -> tuple[float, float]:
    """Where "red_ball", "blue_square" or "green_triangle" is in a frame of Camera("scene")."""
    place = room_for("float", 2)
    _native.scene_locate({}, object, *size_of(size), sequence, place[:1], place[1:])
    return float(place[0]), float(place[1])
