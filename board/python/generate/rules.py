"""How the types of the C API pass to and from Python."""

from __future__ import annotations

from headers import Api, Function, Member, Struct

SIGNED = {"int", "int32_t", "int64_t", "ptrdiff_t"}
UNSIGNED = {"uint8_t", "uint32_t", "uint64_t", "size_t"}
REAL = {"float", "double"}
NUMBERS = SIGNED | UNSIGNED | REAL | {"bool"}

# Structs of like numbers, which Python sees as plain rows: (x, y), (x0, y0, x1, y1).
VECTORS = {"tsr_point", "tsr_position", "tsr_vector3", "tsr_box_corner", "tsr_window", "tsr_color",
           "tsr_sample"}

# Parameters that the package derives from other arguments, as it must the length of every list.
DERIVED = {
    "tsr_convolve_params": {"width", "height", "weights", "weights_x", "weights_y"},
    "tsr_color_map_params": {"stops", "stop_count"},
    "tsr_tags_params": {"families"},
    "tsr_camera_params": {"width", "height", "format", "open_timeout_ms"},
}

# These free the object that they are given.
CONSUMERS = {"video_commit", "video_salvage"}

# A forked child that so much as closed one of these would stop its parent's camera or recording.
PARENT_ONLY = {"tsr_camera", "tsr_event_recorder", "tsr_video"}

# Records that only the package itself sees.
INTERNAL = {"tsr_contour", "tsr_dma_buf", "tsr_extremes", "tsr_frame_facts", "tsr_occurrences",
            "tsr_value_range"}

_NOT_BOUND = {"tsr_error", "tsr_image", "tsr_plane", "tsr_points", "tsr_count", "tsr_allocator",
              "tsr_parallel_for", "tsr_frame", "tsr_file_details", "tsr_iterator"}


def destructor(api: Api, kind: str) -> str | None:
    names = (f"{kind.removeprefix('tsr_')}_{verb}" for verb in ("destroy", "close", "discard"))
    return next((f"tsr_{name}" for name in names if name in api.functions), None)


def records(api: Api) -> list[Struct]:
    """The structs that are data, which Python holds in NumPy arrays."""
    return [struct for struct in api.structs.values()
            if not struct.defaults and struct.name not in _NOT_BOUND]


def _value_kind(api: Api, member: Member) -> str | None:
    if member.type == "tsr_points":
        return "POINTS"
    if member.is_flag:
        return "FLAG"
    if member.is_array or member.type in api.structs:
        return None if member.type in _NOT_BOUND else "VALUE"
    groups = {"ENUM": api.enums.keys(), "SIGNED": SIGNED, "UNSIGNED": UNSIGNED, "REAL": REAL}
    return next((kind for kind, types in groups.items() if member.type in types), None)


def _pointer_kind(api: Api, member: Member) -> str | None:
    if member.type in api.objects:
        if not destructor(api, member.type):
            return None
        if member.stars == 2:
            return "NEW_OBJECT"
        if member.type == "tsr_context":
            return "CONTEXT"
        return "SHARED_OBJECT" if member.is_const else "OBJECT"
    special = {"tsr_image": ("IMAGE", "NEW_IMAGE"), "tsr_count": (None, "COUNT"),
               "tsr_error": (None, "NULL"), "char": ("TEXT", "BUFFER"), "void": ("BYTES", "BUFFER")}
    if member.type in special:
        return special[member.type][not member.is_const]
    if member.stars == 2 or member.type in _NOT_BOUND:
        return None
    if member.type in api.structs and api.structs[member.type].defaults:
        return "PARAMS"
    if member.type in NUMBERS or member.type in api.structs:
        return "ARRAY" if member.is_const else "BUFFER"
    return None


def field_kind(api: Api, struct: Struct, member: Member) -> str | None:
    """The value_kind of a member, or None for one that Python does not see."""
    if not struct.defaults:
        return "NULL" if member.stars else _value_kind(api, member)
    if member.name == "size" or (member.stars and not member.is_const):
        return None
    if not member.stars:
        return _value_kind(api, member)
    is_list = member.type in NUMBERS | VECTORS
    if is_list and member.name not in DERIVED.get(struct.name, ()):
        raise ValueError(f"{struct.name}.{member.name} is a list: enter it and its length in "
                         "DERIVED, and set both in the Python function")
    return _pointer_kind(api, member)


def _is_destination(api: Api, function: Function, member: Member) -> bool:
    """In the C API, sources come before the parameters and destinations after them."""
    before = function.arguments[:function.arguments.index(member)]
    return (member.name == "destination" or function.name.startswith("draw_")
            or any(_pointer_kind(api, each) == "PARAMS" for each in before))


def argument_kind(api: Api, function: Function, member: Member) -> str | None:
    if not member.stars and not member.is_array:
        return _value_kind(api, member)
    kind = _pointer_kind(api, member)
    if kind == "IMAGE" and _is_destination(api, function, member):
        return "DESTINATION"
    return "CONSUMED_OBJECT" if kind == "OBJECT" and function.name in CONSUMERS else kind


def result_kind(api: Api, function: Function) -> str | None:
    result = function.result
    if result.stars:
        kind = _pointer_kind(api, result)
        return kind if kind in ("TEXT", "ARRAY", "IMAGE") else None
    return {"void": "NULL", "tsr_status": "STATUS"}.get(result.type) or _value_kind(api, result)


def callable_functions(api: Api) -> list[Function]:
    """Those whose every type can be passed. An object is destroyed through its handle alone."""
    destructors = {destructor(api, kind) for kind in api.objects}
    return [function for function in api.functions.values()
            if f"tsr_{function.name}" not in destructors
            and result_kind(api, function)
            and all(argument_kind(api, function, each) for each in function.arguments)]


def params_of(api: Api, function: Function) -> Struct | None:
    return next((api.structs[each.type] for each in function.arguments
                 if argument_kind(api, function, each) == "PARAMS"), None)


def keywords(api: Api, struct: Struct) -> list[Member]:
    """The parameters that a Python caller gives by name."""
    return [member for member in struct.fields if field_kind(api, struct, member)
            and member.name not in DERIVED.get(struct.name, ())]


def takes_context(api: Api, function: Function) -> bool:
    return any(argument_kind(api, function, each) == "CONTEXT" for each in function.arguments)
