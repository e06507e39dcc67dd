"""Tarsier: vision for Arm boards, with the same results on every machine.

An image is a NumPy array of shape (h, w), (h, w, 3) or (h, w, 4) for grey, RGB or RGBA, or an Image
for any other format. Operations give a new image, or write into `out=`. Lists are structured
arrays. A size is (width, height), a point (x, y) and a box (x0, y0, x1, y1).
"""
# flake8: noqa: F401, F403

import typing as _typing

from . import _hooks, _native
from ._arithmetic import *
from ._camera import *
from ._classifier import *
from ._color import *
from ._context import *
from ._device import *
from ._draw import *
from ._errors import *
from ._features import *
from ._files import *
from ._filters import *
from ._geometry import *
from ._image import *
from ._lenses import *
from ._names import *
from ._recording import *
from ._shapes import *
from ._tracking import *
from ._types import *

_native.set_hooks(_hooks)

__version__: str = _native.version({})[0]

# For help(). Type checkers read the modules' own lists.
if not _typing.TYPE_CHECKING:
    __all__ = [name for name in dir() if not name.startswith("_")]
