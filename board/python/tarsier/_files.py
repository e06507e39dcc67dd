"""Image files and lens files."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Any, Literal, Union

import numpy as np

from . import _native
from . import _types as t
from ._arguments import size_of
from ._calls import Native, Params, measure, size_and_format
from ._docs import documented
from ._image import Image, ImageLike, adopt
from ._layouts import Array, room_for
from ._records import record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["image_decode", "image_encode", "image_load", "image_save", "lens_decode",
           "lens_details", "lens_load", "lens_save"]

Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]


def as_bytes(data: Any) -> bytes:
    return data if type(data) is bytes else memoryview(data).tobytes()


@documented()
def image_load(path: Path, **params: Unpack[t.LoadParams]) -> Array:
    """Reads a PNG, JPEG, PNM or .npy file as grey, RGB or RGBA. Camera opens the other types."""
    return adopt(_native.image_load(params, os.fsencode(path))[1], Image).array


@documented()
def image_decode(data: bytes, **params: Unpack[t.LoadParams]) -> Array:
    """As image_load(), from a file's content."""
    content = as_bytes(data)
    return adopt(_native.image_decode(params, content, len(content))[1], Image).array


@documented()
def image_save(path: Path, image: ImageLike, *, quality: int | None = None) -> None:
    """Writes the type that the extension names, such as .png or .jpg, whole or not at all.

    `quality` is that of a JPEG: 1 to 100, and 95 unless given.
    """
    name = os.fsencode(path)
    if quality is None:
        _native.image_save({}, name, image)
    else:
        content = image_encode(image, _native.file_type_of({}, name)[0], quality=quality)
        _native.file_save({}, name, content, len(content))


def image_encode(image: ImageLike, type: t.FileType | Literal["jpg"] = "jpeg", *,
                 quality: int | None = None) -> bytes:
    """What image_save() would write to a file of this type: "jpeg", "png", "pnm" or "npy"."""
    is_jpeg = isinstance(type, str) and type.lower() in ("jpeg", "jpg")
    if quality is not None and not is_jpeg:
        raise ValueError("quality is only for a JPEG")
    (width, height), _ = size_and_format(image)
    # More than any type takes for noise. Pages that are not written cost nothing.
    data, size = np.empty(8 * (width + 16) * (height + 16) + 4096, np.uint8), room_for("size_t")
    _native.image_encode({}, image, "jpeg" if is_jpeg else type,
                         None if quality is None else [operator.index(quality)], data, len(data),
                         size)
    return data[:size[0]].tobytes()


def _read_lens(function: Native, params: Params, *source: Any) -> tuple[t.Lens, t.LensDetails]:
    lens, details = room_for("lens"), room_for("lens_details")
    function(params, *source, lens, details)
    return record_of(t.Lens, lens[0]), record_of(t.LensDetails, details[0])


def _for_size(lens: t.Lens, size: tuple[int, int] | None) -> t.Lens:
    return lens if size is None else measure(_native.lens_scale, {}, t.Lens, lens, *size_of(size))


@documented(without="LensDetails")
def lens_load(path: Path, size: tuple[int, int] | None = None,
              **params: Unpack[t.LensLoadParams]) -> t.Lens:
    """Reads the YAML of ROS, OpenCV or Kalibr, and scales the lens to frames of (width, height)."""
    return _for_size(_read_lens(_native.lens_load, params, os.fsencode(path))[0], size)


@documented(without="LensDetails")
def lens_decode(data: bytes, size: tuple[int, int] | None = None,
                **params: Unpack[t.LensLoadParams]) -> t.Lens:
    """As lens_load(), from a file's content."""
    content = as_bytes(data)
    return _for_size(_read_lens(_native.lens_decode, params, content, len(content))[0], size)


@documented("lens_load", without="Lens")
def lens_details(path: Path, **params: Unpack[t.LensLoadParams]) -> t.LensDetails:
    """What a lens file holds beside the lens, such as the rectified view of a stereo pair."""
    return _read_lens(_native.lens_load, params, os.fsencode(path))[1]


@documented()
def lens_save(path: Path, lens: t.Lens, details: t.LensDetails | None = None) -> None:
    """Writes ROS's camera_info YAML, whole or not at all. The lens must have a size."""
    _native.lens_save({}, os.fsencode(path), lens, details)
