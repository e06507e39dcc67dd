"""What the native module calls back, for the conversions that need NumPy and for exceptions."""

from ._arguments import to_c
from ._context import default_context
from ._errors import choice_value, raise_status
from ._image import copy_source, refuse_destination

__all__ = ["choice_value", "copy_source", "default_context", "raise_status", "refuse_destination",
           "to_c"]
