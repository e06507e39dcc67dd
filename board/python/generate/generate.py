"""Usage: generate.py TABLES.c PACKAGE_FOLDER HEADER...

Writes the parts of the Python package that follow from the headers.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import headers
import tables
import typed


def write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    source, package, *paths = map(Path, sys.argv[1:])
    api = headers.read(paths)
    write(source, tables.lines(api, [f'"{path}"' for path in paths]))
    write(package / "_types.py", typed.types(api))
    write(package / "_reference.py", typed.reference(api))


if __name__ == "__main__":
    main()
