"""Writes the C tables that native/tables.h declares."""

from __future__ import annotations

from collections.abc import Iterator

import rules
from headers import Api, Function, Member, Struct


def _field(api: Api, owner: str, member: Member, kind: str) -> str:
    detail = ""
    if member.type in api.enums:
        detail = f", .choices = {member.type}_choices"
    elif kind == "PARAMS":
        detail = f", .layout = &{member.type}_layout"
    elif member.type in api.objects:
        detail = f", .object = &{member.type}_object"
    if kind in ("ARRAY", "BUFFER") and member.type != "void":
        detail += f", .item_size = sizeof({member.type}), .length = {member.length or 0}"
    type_name = member.type.removeprefix("tsr_") + "*" * (member.stars if kind == "NULL" else 0)
    if member.is_flag and member.type != "bool":
        type_name = "flag"
    return (f'    {{FIELD({owner}, {member.name}), .type = "{type_name}", '
            f".kind = KIND_{kind}{detail}}},")


def _enums(api: Api) -> Iterator[str]:
    for name, choices in api.enums.items():
        yield f"static const choice {name}_choices[] = {{"
        yield from (f'    {{"{choice}", {value}}},' for choice, value in choices.items())
        yield "    {0}};"
    yield "const enumeration enumerations[] = {"
    yield from (f'    {{"{name.removeprefix("tsr_")}", {name}_choices}},' for name in api.enums)
    yield "    {0}};"


def _constants(api: Api) -> Iterator[str]:
    yield "const constant constants[] = {"
    yield from (f'    {{"{name}", (double)TSR_{name}}},' for name in api.constants)
    yield "    {0}};"


def _objects(api: Api, used: set[str]) -> Iterator[str]:
    for name in sorted(api.objects & used):
        yield f"static void destroy_{name}(void *it) {{ {rules.destructor(api, name)}(it); }}"
        words = name.removeprefix("tsr_").replace("_", " ")
        yield (f'static const object_kind {name}_object = {{"{words}", '
               f"destroy_{name}, {int(name in rules.PARENT_ONLY)}}};")
    yield "const object_kind *const context_kind = &tsr_context_object;"


def _layout(api: Api, struct: Struct) -> Iterator[str]:
    name = struct.name
    yield f"static const field {name}_fields[] = {{"
    for member in struct.fields:
        if kind := rules.field_kind(api, struct, member):
            yield _field(api, name, member, kind if member.type not in api.objects else "NULL")
    yield "    {0}};"
    defaults = f"&(const {name}){struct.defaults}" if struct.defaults else "NULL"
    yield (f'static const layout {name}_layout = {{"{name.removeprefix("tsr_")}", sizeof({name}), '
           f"{name}_fields, {defaults}}};")


def _declaration(member: Member) -> str:
    stars = "*" * (member.stars + member.is_array)
    return f"{'const ' * member.is_const}{member.type} {stars}{member.name};"


def _function(api: Api, function: Function) -> Iterator[str]:
    """Its arguments become the fields of a struct, so that one routine can fill in any call."""
    name, has_result = f"{function.name}_call", function.result.type != "void"
    result = function.result if has_result else Member("returned", "char")
    members = " ".join(map(_declaration, [result, *function.arguments]))
    arguments = ", ".join(f"c->{each.name}" for each in function.arguments)
    yield f"typedef struct {name} {{ {members} }} {name};"
    yield (f"static void run_{function.name}(void *frame) {{ {name} *c = frame; "
           f"{'c->returned = ' * has_result}tsr_{function.name}({arguments}); }}")
    yield f"static const field {name}_fields[] = {{"
    yield _field(api, name, result, str(rules.result_kind(api, function)))
    for each in function.arguments:
        yield _field(api, name, each, str(rules.argument_kind(api, function, each)))
    yield "    {0}};"


def lines(api: Api, includes: list[str]) -> Iterator[str]:
    functions = rules.callable_functions(api)
    params = [struct for struct in api.structs.values() if struct.defaults]
    structs = [*rules.records(api), *params]
    yield '/* Generated from the public headers. */\n#include "board/python/native/tables.h"'
    yield from (f"#include {name}" for name in includes)
    yield from _enums(api)
    yield from _constants(api)
    yield from _objects(api, {each.type for function in functions for each in function.arguments})
    yield from (f"static const layout {struct.name}_layout;" for struct in params)
    for struct in structs:
        yield from _layout(api, struct)
    yield "const layout *const layouts[] = {"
    yield from (f"    &{struct.name}_layout," for struct in structs)
    yield "    NULL};"
    for function in functions:
        yield from _function(api, function)
    yield "const function functions[] = {"
    for name in (function.name for function in functions):
        yield f'    {{"{name}", sizeof({name}_call), {name}_call_fields, run_{name}}},'
    yield "    {0}};"
