"""Contexts, and the base of everything else that owns memory of the library's."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, TypeVar

from . import _native
from . import _types as t
from ._docs import documented
from ._errors import STATUS
from ._layouts import room_for
from ._records import record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Context", "default_context", "devices"]

_Self = TypeVar("_Self", bound="Resource")


class Resource:
    """It is freed when nothing refers to it, or at once by close() or at the end of a `with`."""

    _handle: _native.Handle

    def close(self) -> None:
        """Waits for any call that another thread is making, and frees it."""
        self._handle.close()

    @property
    def closed(self) -> bool:
        """Whether it is, in which case any use raises ValueError."""
        return self._handle.is_closed()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class Context(Resource):
    """Where operations run, with their threads and scratch memory. Pass it as `context=`.

    Threads that share one take turns.
    """

    @documented("context_create")
    def __init__(self, **params: Unpack[t.ContextParams]) -> None:
        """A back end that is asked for and missing raises Error; none is put in its place."""
        self._handle = _native.context_create(params)[1]

    @property
    def backend(self) -> str:
        """What really runs: "scalar", "neon" or "opencl"."""
        return str(_native.context_backend({"context": self})[0])

    @property
    def device(self) -> str:
        """The name of the CPU path or OpenCL device, such as "aarch64"."""
        return str(_native.context_device({"context": self})[0])

    @property
    def threads(self) -> int:
        """How many work on a call, the caller's included."""
        return int(_native.context_threads({"context": self})[0])

    @property
    def scratch_bytes(self) -> int:
        """The memory that it keeps between calls."""
        return int(_native.context_scratch_bytes({"context": self})[0])

    def supports(self, name: str) -> bool:
        """Whether it takes an operation, such as "sobel" or "tracker_update"."""
        return bool(_native.context_supports({"context": self}, name)[0])

    def wait(self) -> None:
        """Returns when every call that is queued on an OpenCL device has finished."""
        _native.wait({"context": self})

    def set_tuning(self, is_on: bool) -> None:
        """While this is on, an OpenCL context times its kernels' work-groups and keeps the best."""
        _native.set_tuning({"context": self}, bool(is_on))


class _PerThread(threading.local):
    context: Context | None = None


_per_thread = _PerThread()


def default_context() -> Context:
    """The calling thread's own context, which serves every call that is given none."""
    context = _per_thread.context
    if context is None or context.closed:
        context = _per_thread.context = Context()
    return context


def devices(backend: t.Backend = "auto") -> list[t.DeviceInfo]:
    """What a back end can run on here: CPU paths, fastest first, or OpenCL devices."""
    info = room_for("device_info")
    info["size"] = info.itemsize
    found: list[t.DeviceInfo] = []
    while _native.describe_device({}, backend, len(found), info)[0] != STATUS["end"]:
        found.append(record_of(t.DeviceInfo, info[0]))
    return found
