"""The writing of video: whole recordings, and a clip for each event."""

from __future__ import annotations

import os
import sys
import threading
import warnings
import weakref
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING, Any

from . import _native
from . import _types as t
from ._context import Resource
from ._docs import documented
from ._files import Path
from ._image import ImageLike
from ._layouts import room_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["EventRecorder", "Video"]


def _folder_of(name: bytes) -> bytes:
    """What a name is relative to. The working directory may change before a file is closed."""
    return b"" if os.path.isabs(name) else os.getcwdb()


def _close_last(recordings: weakref.WeakSet[Resource], may_wait: bool = False) -> None:
    """Closes them once the threads that may still write have ended."""
    writers = [each for each in threading.enumerate()
               if not each.daemon and each is not threading.current_thread() and each.is_alive()]
    if writers and not may_wait:  # some end only after the main thread has
        threading.Thread(target=_close_last, args=(recordings, True), daemon=False).start()
        return
    for writer in writers:
        writer.join()
    with ExitStack() as closing:  # all, even if one fails
        for recording in list(recordings):
            closing.callback(recording.close)


@cache
def _recordings_of_worker(pid: int) -> weakref.WeakSet[Resource]:
    from multiprocessing.util import Finalize

    recordings: weakref.WeakSet[Resource] = weakref.WeakSet()
    Finalize(None, _close_last, (recordings,), exitpriority=0)
    return recordings


def _close_with_worker(recording: Resource) -> None:
    """A worker of multiprocessing leaves without Python's usual cleaning up."""
    multiprocessing = sys.modules.get("multiprocessing")
    if multiprocessing and multiprocessing.parent_process():
        _recordings_of_worker(os.getpid()).add(recording)


def _finish(handle: _native.Handle, written: list[Any]) -> None:
    if written and not handle.is_closed():
        _native.video_commit({}, handle)
    handle.close()


class Video(Resource):
    """A recording: .mp4, .mkv, .webm, .avi or .mjpeg through FFmpeg's libraries, or .y4m.

    It is put in its place when it is closed or forgotten, and after Ctrl-C. If a `with` ends by
    another exception, the frames so far are kept without replacing an older file.
    """

    def __init__(self, path: Path, fps: float = 30) -> None:
        name = os.fsencode(path)
        whole = name if name == b"-" else os.path.join(_folder_of(name), name)  # "-" is stdout
        self._handle = _native.video_open({}, whole, fps)[1]
        self._written: list[Any] = []
        weakref.finalize(self, _finish, self._handle, self._written)
        _close_with_worker(self)

    def write(self, image: ImageLike, timestamp_ns: int | None = None) -> None:
        """Appends a frame at its own time, on any clock, or else 1 / fps after the one before."""
        if timestamp_ns is None:
            _native.video_write({}, self, image)
        else:
            _native.video_write_at({}, self, image, timestamp_ns)
        self._written[:] = [True]

    def close(self) -> None:
        """Puts the file in its place. Without a frame there is none, and an older one stays."""
        _finish(self._handle, self._written)

    def discard(self) -> None:
        """Drops what was written."""
        self._handle.close()

    def salvage(self) -> str:
        """Keeps the frames so far without replacing an older file, and gives their file's name."""
        name = room_for("uint8_t", 4096)
        _native.video_salvage({}, self, name, len(name))
        return os.fsdecode(name.tobytes().partition(b"\0")[0])

    def __exit__(self, *exception: object) -> None:
        if isinstance(exception[1], Exception) and self._written and not self.closed:
            warnings.warn(f"the recording was cut short, and is in {self.salvage()}", stacklevel=2)
        self.close()


def _finish_events(handle: _native.Handle) -> None:
    try:
        if not handle.is_closed():
            _native.event_recorder_finish({}, handle)
    finally:
        handle.close()


class EventRecorder(Resource):
    """Records a clip for each spell of motion, as `tarsier motion --events` does.

    The last clip is kept when the recorder is closed or forgotten, and after any exception.
    """

    @documented("event_recorder_create")
    def __init__(self, pattern: Path, **params: Unpack[t.EventRecorderParams]) -> None:
        """`pattern` names numbered videos, such as "clip%03d.mp4". No file is replaced."""
        name = os.fsencode(pattern)
        whole = os.path.join(_folder_of(name).replace(b"%", b"%%"), name)
        self._handle = _native.event_recorder_create(params, whole)[1]
        self._params: dict[str, Any] = dict(params)
        weakref.finalize(self, _finish_events, self._handle)
        _close_with_worker(self)

    @documented("event_recorder_adjust")
    def adjust(self, **params: Unpack[t.EventRecorderParams]) -> None:
        """Changes the given settings, from the next frame on."""
        changed = {**self._params, **params}
        _native.event_recorder_adjust(changed, self)
        self._params = changed

    def update(self, frame: ImageLike, has_motion: bool, timestamp_ns: int | None = None) -> None:
        """Takes every frame. Its time is a Frame's own unless given, or else 1 / fps later."""
        time_ns = getattr(frame, "timestamp_ns", 0) if timestamp_ns is None else timestamp_ns
        _native.event_recorder_update({}, self, frame, bool(has_motion), time_ns)

    @property
    def clip(self) -> str | None:
        """The path of the clip that is being written, or None."""
        path: str | None = _native.event_recorder_clip({}, self)[0]
        return path

    def finish(self) -> None:
        """Ends the clip, if there is one. The next has no lead-in from before this."""
        _native.event_recorder_finish({}, self)

    def close(self) -> None:
        """Ends the clip, and frees the recorder."""
        _finish_events(self._handle)
