"""Completes each function's docstring and signature from the headers and the library."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ._native import STRUCTS
from ._reference import FUNCTIONS

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _default(struct: str, name: str) -> Any:
    """Only numbers and choices are shown. None stands for any default."""
    c_type, _, _, default = STRUCTS[struct][1][name]
    if c_type == "float":
        return float(str(np.float32(default))) if abs(default) < 1e38 else None
    return None if isinstance(default, bytes) else default


def documented(c_name: str = "", without: str = "") -> Callable[[_Function], _Function]:
    """For a function that passes its `**params` to this one in C, or to its namesake.

    `without` names a record that C gives and this function does not.
    """
    def complete(function: _Function) -> _Function:
        text, struct, types = FUNCTIONS[c_name or function.__name__]
        own = inspect.cleandoc(function.__doc__ or "")
        parts = [each for each in text.split("\n\n") if f"Fields of a {without}:" not in each]
        function.__doc__ = "\n\n".join(filter(None, [own, *parts]))

        signature = inspect.signature(function)
        shown = {name: each for name, each in signature.parameters.items()
                 if each.kind != each.VAR_KEYWORD}
        if len(shown) == len(signature.parameters):
            return function
        for name, annotation in types.items():
            default = None if name == "context" else _default(struct, name)
            shown.setdefault(name, inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY,
                                                     default=default, annotation=annotation))
        setattr(function, "__signature__", signature.replace(parameters=list(shown.values())))
        return function
    return complete
