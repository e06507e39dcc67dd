from collections.abc import Callable
from types import ModuleType
from typing import Any


class Handle:
    def close(self) -> None: ...
    def is_closed(self) -> bool: ...


CONSTANTS: dict[str, float]
ENUMS: dict[str, dict[str, int]]

# For each struct its size, and for each member its type, offset, size and default.
STRUCTS: dict[str, tuple[int, dict[str, tuple[str, int, int, Any]]]]


def set_hooks(hooks: ModuleType) -> None: ...


# The library's functions, as native/call.h describes them.
def __getattr__(name: str) -> Callable[..., list[Any]]: ...
