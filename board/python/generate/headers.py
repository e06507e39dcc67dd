"""Reads the declarations of the public headers, which clang-format keeps regular.

Only names and types are read here. Sizes, offsets and values are left to the compiler.
"""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

COMMENT = r"/\*(?:(?!\*/).)*\*/"
FLAG_NAME = r"is_|has_|keep_|(closed|filled|inverse|invert)$"


@dataclass
class Member:
    """A field of a struct, or an argument or the result of a function."""

    name: str
    type: str
    is_const: bool = False
    stars: int = 0
    length: str = ""  # of an array
    comment: str = ""

    @property
    def is_array(self) -> bool:
        return bool(self.length)

    @property
    def is_flag(self) -> bool:
        """The C API holds many a yes or no in an int32_t."""
        is_named_so = re.match(FLAG_NAME, self.name) and self.type == "int32_t"
        return not self.stars and (self.type == "bool" or bool(is_named_so))


@dataclass
class Struct:
    name: str
    fields: list[Member]
    comment: str
    defaults: str | None = None  # the macro, for a struct of parameters


@dataclass
class Function:
    name: str  # less "tsr_"
    result: Member
    arguments: list[Member]


@dataclass
class Api:
    enums: dict[str, dict[str, str]] = field(default_factory=dict)  # choice to enumerator
    structs: dict[str, Struct] = field(default_factory=dict)
    objects: set[str] = field(default_factory=set)  # opaque types
    functions: dict[str, Function] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)  # less "TSR_", to "int" or "float"


def _text_of(comment: str) -> str:
    lines = [re.sub(r"^\s*/?\*(?!/) ?|\s*\*/$", "", line) for line in comment.strip().splitlines()]
    return "\n".join(lines).strip()


def _members(declaration: str, comment: str = "") -> list[Member]:
    """Those of a declaration such as `const tsr_image *dx, *dy`."""
    match = re.fullmatch(r"\s*(const\s+)?(\w+)(.*)", declaration, re.S)
    if not match:
        raise ValueError(f"cannot read the declaration {declaration!r}")
    return [Member(re.findall(r"\w+", name)[0], match[2], bool(match[1]), name.count("*"),
                   " * ".join(re.findall(r"\[(.*?)\]", name)), " ".join(_text_of(comment).split()))
            for name in match[3].split(",")]


def _fields(body: str) -> list[Member]:
    pattern = rf"\s*((?:{COMMENT}\s*)*)([^;]+);[ ]*({COMMENT})?"
    return [member for before, declaration, after in re.findall(pattern, body, re.S)
            if "(" not in declaration for member in _members(declaration, after or before)]


def _choices(body: str) -> dict[str, str]:
    names = re.findall(r"\bTSR_\w+(?=\s*=)", re.sub(COMMENT, "", body, flags=re.S))
    start = os.path.commonprefix(names).rfind("_") + 1
    # The ArUco families are spelt as tsr_tag_family_name() gives them.
    return {name[start:].lower().replace("aruco_", "aruco"): name for name in names}


def _read_types(api: Api, text: str) -> None:
    for name, body in re.findall(r"typedef enum (\w+) \{(.*?)\} \1;", text, re.S):
        api.enums[name] = _choices(body)
    for comment, name, body in re.findall(rf"({COMMENT}\n)?typedef struct (\w+) \{{(.*?)\}} \2;",
                                          text, re.S):
        api.structs[name] = Struct(name, _fields(body), _text_of(comment))
    api.objects.update(re.findall(r"typedef struct (\w+) \1;", text))
    for macro, name in re.findall(r"#define (TSR_\w+_DEFAULTS)[\s\\{]+sizeof\((\w+)\)", text):
        api.structs[name].defaults = macro


def _read_functions(api: Api, text: str) -> None:
    for head, arguments in re.findall(r"^TSR_API ([^(]+)\(([^;]*)\);", text, re.M):
        result, = _members(head)
        members = [_members(each)[0] for each in arguments.split(",") if each != "void"]
        name, result.name = result.name.removeprefix("tsr_"), "returned"
        api.functions[name] = Function(name, result, members)


def _read_constants(api: Api, text: str) -> None:
    text = re.sub(COMMENT, "", text, flags=re.S)
    for name, value in re.findall(r"^#define TSR_(\w+) +((?:[-(\d]|INT).*)", text, re.M):
        api.constants[name] = "float" if re.search(r"\d[.e]\d|FLT_", value) else "int"
    for body in re.findall(r"^enum \{(.*?)\};", text, re.S | re.M):
        api.constants.update(dict.fromkeys(re.findall(r"\bTSR_(\w+) =", body), "int"))


def read(headers: list[Path]) -> Api:
    api = Api()
    for header in sorted(headers):
        text = header.read_text(encoding="utf-8")
        _read_types(api, text)
        _read_functions(api, text)
        _read_constants(api, text)
    return api
