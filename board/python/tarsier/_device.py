"""Images that stay on an OpenCL device between operations."""

from __future__ import annotations

from typing import Any

from . import _formats, _native
from ._arguments import size_of
from ._context import Context, Resource
from ._image import Image, ImageLike, as_source, plainest
from ._layouts import Array

__all__ = ["DeviceImage", "download", "upload"]


class DeviceImage(Image, Resource):
    """An image in the memory of an OpenCL context's device, with undefined pixels at first.

    An operation on one runs in that context, and its results are device images too.
    """

    def __init__(self, size: tuple[int, int], format: str, *, context: Context,
                 color_space: str | None = None) -> None:
        name, size = _formats.format_name(format), size_of(size)
        self.context = context
        self._handle = _native.device_image_create({"context": context}, *size, name)[1][0]
        self._describe(name, size, color_space, self._handle)

    @property
    def planes(self) -> tuple[Array, ...]:
        raise TypeError("the pixels are on the device; get them with tarsier.download()")


def upload(source: ImageLike, *, out: DeviceImage | None = None,
           context: Context | None = None) -> DeviceImage:
    """Copies an image to `out`, or to a new image on the device of `context`."""
    if out is None:
        if context is None:
            raise TypeError("upload() needs an OpenCL context, or a device image as out")
        given = as_source("source", source)
        like = given if isinstance(given, Image) else Image(given)
        out = DeviceImage(like.size, like.format, context=context, color_space=like.color_space)
    _native.upload({"context": context}, source, out)
    return out


def download(source: DeviceImage, *, out: ImageLike | None = None) -> Any:
    """Waits for the device, and copies an image to `out` or to a new array or Image."""
    if not isinstance(source, DeviceImage):
        raise TypeError(f"source must be a DeviceImage, not {type(source).__name__}")
    if out is None:
        out = plainest(Image.allocate(source.size, source.format, color_space=source.color_space))
    _native.download({}, source, out)
    return out
