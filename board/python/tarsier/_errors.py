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


def raise_status(status: int, text: bytes, function: str) -> NoReturn:
    if status == STATUS["error_io"]:
        raise _system_error(os.fsdecode(text))
    is_for_a_file = function.endswith(("_load", "_decode", "_save", "_encode", "video_open"))
    message = re.sub(r"\btsr_(?=\w+\(\))", "", os.fsdecode(text))  # functions, as named here
    raise _EXCEPTIONS.get(status, OSError if is_for_a_file else Error)(message)


def choice_value(name: str, enum: str, value: object) -> int:
    """The number of one of an enum's choices, which may be spelt as for the command."""
    choices = _native.ENUMS[enum]
    number = choices.get(value.lower().replace("-", "_")) if isinstance(value, str) else None
    if number is None:
        kind = ValueError if isinstance(value, str) else TypeError
        raise kind(f"{name} is {value!r}; it must be one of {', '.join(map(repr, choices))}")
    return number
