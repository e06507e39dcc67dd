"""Writes the Python that follows from the headers: types, and the reference for docstrings."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

import rules
from headers import Api, Function, Member, Struct


def _class_name(c_type: str) -> str:
    return c_type.removeprefix("tsr_").title().replace("_", "")


def _in_python_terms(api: Api, text: str) -> str:
    names = {value: f'"{name}"' for enum in api.enums.values() for name, value in enum.items()}
    text = re.sub(r"\bTSR_\w+", lambda m: names.get(m[0], m[0].removeprefix("TSR_")), text)
    text = re.sub(r"\btsr_(\w+)_params\b", r"\1()", text)
    text = text.replace("tsr_describe_device", "devices")
    return text.replace("tsr_", "").replace("NULL", "None")


def _explanation(api: Api, member: Member) -> str:
    text = _in_python_terms(api, member.comment)
    if member.is_flag:
        text = re.sub(r"^0 or 1$|^1 or 0$|; or 0$", "", text)
        text = re.sub(r"^0\b", "False", re.sub(r"^1\b", "True", text))
    if member.type not in api.enums or member.type == "tsr_format" or " or " in text:
        return text
    choices = ", ".join(f'"{choice}"' for choice in api.enums[member.type])
    return f"{choices}; {text}" if text else choices


def _describe(api: Api, members: list[Member]) -> str:
    """A row for each run of members with one explanation."""
    rows = []
    for text, run in groupby(members, lambda member: _explanation(api, member)):
        names = ", ".join(member.name for member in run)
        rows.append(textwrap.fill(f"{names}: {text}" if text else names, 88,
                                  initial_indent="    ", subsequent_indent="        "))
    return "\n".join(rows)


def _reference(api: Api, function: Function) -> str:
    """Its keywords, and the fields of the items of the list that it gives."""
    parts = []
    params = rules.params_of(api, function)
    if params and rules.keywords(api, params):
        parts.append("Keywords:\n" + _describe(api, rules.keywords(api, params)))
    for each in function.arguments:
        is_record = each.type in api.structs and each.type not in rules.VECTORS | rules.INTERNAL
        if is_record and rules.argument_kind(api, function, each) == "BUFFER":
            parts.append(f"Fields of a {_class_name(each.type)}:\n"
                         + _describe(api, api.structs[each.type].fields))
    return "\n\n".join(parts)


def _annotation(api: Api, member: Member, is_keyword: bool) -> str:
    if member.is_flag:
        return "bool"
    if member.type == "char":
        return "str | None" if member.stars else "str"
    if member.type == "tsr_image":
        return "ImageLike | None"
    if member.type == "tsr_color":
        return "Color"
    if member.type in rules.VECTORS or (member.is_array and member.type in rules.NUMBERS):
        return "ArrayLike" if is_keyword else "NDArray[Any]"
    if member.type in rules.NUMBERS:
        return "float" if member.type in rules.REAL else "int"
    name = _class_name(member.type)
    return f"list[{name}]" if member.is_array else f"{name} | None" if member.stars else name


def _record(api: Api, struct: Struct) -> Iterator[str]:
    fields = [each for each in struct.fields
              if rules.field_kind(api, struct, each) not in (None, "NULL") and each.name != "size"]
    text = f"{_in_python_terms(api, struct.comment)}\n\nFields:\n{_describe(api, fields)}".strip()
    yield f"\n\nclass {_class_name(struct.name)}(Record):\n    {text!r}"
    yield f"    _c_type = {struct.name.removeprefix('tsr_')!r}"
    yield f"    __slots__ = {tuple(each.name for each in fields)!r}"
    yield from (f"    {each.name}: {_annotation(api, each, False)}" for each in fields)


def types(api: Api) -> Iterator[str]:
    """The module _types: constants, enums as literals, data as records, parameters as keywords."""
    yield '"""Generated from the public headers."""\n\nfrom __future__ import annotations\n'
    yield "from typing import TYPE_CHECKING, Any, Literal, TypedDict\n"
    yield "from ._native import CONSTANTS"
    yield "from ._records import Color, Record\n\nif TYPE_CHECKING:"
    yield "    from numpy.typing import ArrayLike, NDArray\n"
    yield "    from ._context import Context\n    from ._image import ImageLike\n"
    for name, choices in api.enums.items():
        yield f"{_class_name(name)} = Literal{list(choices)!r}"
    for name, kind in api.constants.items():
        yield f"{name}: {kind} = {kind}(CONSTANTS[{name!r}])"
    records = [each for each in rules.records(api) if each.name not in rules.VECTORS]
    for struct in records:
        yield from _record(api, struct)
    shown = [_class_name(each.name) for each in records if each.name not in rules.INTERNAL]
    yield f"\n\n__all__ = {[*shown, *api.constants]!r}"
    yield "\n\nif TYPE_CHECKING:\n    class Options(TypedDict, total=False):"
    yield "        context: Context | None"
    with_context = [rules.params_of(api, each) for each in api.functions.values()
                    if rules.takes_context(api, each)]
    for struct in api.structs.values():
        if struct.defaults:
            base = "Options" if struct in with_context else "TypedDict"
            yield f"\n    class {_class_name(struct.name)}({base}, total=False):\n        pass"
            for each in rules.keywords(api, struct):
                yield f"        {each.name}: {_annotation(api, each, True)}"


def reference(api: Api) -> Iterator[str]:
    """The module _reference: for each function its text, its struct and its keywords' types."""
    yield '"""Generated from the public headers."""\n'
    yield "FUNCTIONS: dict[str, tuple[str, str, dict[str, str]]] = {"
    for function in rules.callable_functions(api):
        params = rules.params_of(api, function)
        members = rules.keywords(api, params) if params else []
        keywords = {each.name: _annotation(api, each, True) for each in members}
        if rules.takes_context(api, function):
            keywords["context"] = "Context | None"
        struct = params.name.removeprefix("tsr_") if params else ""
        yield f"    {function.name!r}: {(_reference(api, function), struct, keywords)!r},"
    yield "}"
