"""The exception for each way in which the library can fail."""

from __future__ import annotations

import errno
import os
import re
from typing import NoReturn

from . import _native

__all__ = ["Error"]

STATUS = _native.ENUMS["status"]


class Error(RuntimeError):
    """A camera or GPU failed or is missing, or this build or back end lacks what was asked for."""

    __module__ = "tarsier"


_EXCEPTIONS: dict[int, type[Exception]] = {
    STATUS["error_invalid"]: ValueError,
    STATUS["error_memory"]: MemoryError,
    STATUS["error_format"]: OSError,
    STATUS["error_timeout"]: TimeoutError,
}


def _system_error(text: str) -> OSError:
    """The library ends its message with the system's, which tells the subclass."""
    numbers = (number for number in errno.errorcode if text.endswith(f": {os.strerror(number)}"))
    number = next(numbers, None)
    return OSError(text) if number is None else OSError(number, text)


# The library's words about arguments, in the terms of this package.
_WORDING = [
    (r"^destination\b|(?<= )the destination(?=$|[ ';,])", "out"),
    (r"^(\w+) is NULL$", r"\1 is None"),
    (r"^(source|frame) has the format (rgba?|bgra?|nv12|nv21|i420|yuyv|uyvy); it must be gray8.*",
     r"\g<0>; convert() gives that"),
    (r"^(source|frame) has the format (gray16|s16|s32|f32)(, which can only|; it must be gray8).*",
     r"\g<0>; stretch() brings it to 8 bits"),
]


def raise_status(status: int, text: bytes, function: str) -> NoReturn:
    if status == STATUS["error_io"]:
        raise _system_error(os.fsdecode(text))
    is_for_a_file = function.endswith(("_load", "_decode", "_save", "_encode", "video_open",
                                       "event_recorder_create"))
    message = re.sub(r"\btsr_(?=\w+\(\))", "", os.fsdecode(text))  # functions, as named here
    if not is_for_a_file and not function.startswith(("camera_", "video_", "event_")):  # no path
        for pattern, replacement in _WORDING:
            message = re.sub(pattern, replacement, message)
    raise _EXCEPTIONS.get(status, OSError if is_for_a_file else Error)(message)


def choice_value(name: str, enum: str, value: object) -> int:
    """The number of one of an enum's choices, which may be spelt as for the command."""
    choices = _native.ENUMS[enum]
    number = choices.get(value.lower().replace("-", "_")) if isinstance(value, str) else None
    if number is None:
        kind = ValueError if isinstance(value, str) else TypeError
        raise kind(f"{name} is {value!r}; it must be one of {', '.join(map(repr, choices))}")
    return number
