"""The package lacks nothing that the public headers declare."""

import inspect
import pydoc
import re
from fnmatch import fnmatch
from operator import attrgetter
from pathlib import Path

import pytest

import tarsier
from conftest import ROOT
from replay import RECORDS

HEADERS = "".join(re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
                  for folder in ("core", "platform/io", "platform/camera")
                  for path in (ROOT / folder).glob("include/tarsier/*.h"))
FUNCTIONS = re.findall(r"^TSR_API [^(;]*?\btsr_(\w+)\(([^;]*)\);", HEADERS, re.M)

# Functions that are an attribute of another name here. A method or property that is named as in C,
# such as Tracker.motion for tsr_tracker_motion(), needs no line.
COUNTERPARTS = {
    "*_destroy": "Context.close", "*_valid_region": "valid_region", "camera_granted": "Camera.mode",
    "describe_camera": "cameras", "describe_device": "devices", "image_write*": "image_encode",
    "map_window": "Map.size", "model_class*": "Model.classes", "version": "__version__",
}

C_ONLY = {
    "exceptions carry the text": ["last_error", "error_text", "thread_error", "status_text"],
    "choices are their names": ["backend_name", "format_name", "tag_family_name", "color_hex"],
    "signatures show the defaults": ["default_params"],
    "arrays know their layout": ["format_*", "plane_row*", "image_bytes", "image_wrap_const",
                                 "points_wrap", "window_*"],
    "memory is freed with its owner": ["image_free", "file_details_free", "camera_release"],
    "an array could outlive what these lend": ["device_image_*map", "device_image_import"],
    "a Python function would hold the GIL": ["for_each_stripe"],
    "Python has its own files, paths and clocks": [
        "output_*", "file_save", "file_type_of", "path_is_*", "numbered_path", "camera_clock_ns"],
}

# Parameters that follow from other arguments, or that only C can give.
DERIVED = {"size", "error", "allocator", "parallel_for", "details", "gray16_white", "stop_count",
           "families", "open_timeout_ms", "convolve.width", "convolve.height", "camera_open.width",
           "camera_open.height", "camera_adjust.width", "camera_adjust.height",
           "camera_adjust.format"}


def class_name(c_name):
    return c_name.title().replace("_", "")


def is_present(name):
    splits = [(class_name(name[:i]), name[i + 1:]) for i, c in enumerate(name) if c == "_"]
    return (hasattr(tarsier, name)
            or any(hasattr(getattr(tarsier, kind, None), member) for kind, member in splits)
            or any(attrgetter(path)(tarsier) for each, path in COUNTERPARTS.items()
                   if fnmatch(name, each))
            or any(fnmatch(name, each) for patterns in C_ONLY.values() for each in patterns))


def test_every_function_is_there():
    assert len(FUNCTIONS) > 200
    assert [name for name, _ in FUNCTIONS if not is_present(name)] == []


def test_every_operation_has_its_c_name():
    assert {each["operation"] for each in RECORDS} <= set(tarsier.__all__)


def test_every_object_is_a_class():
    objects = set(re.findall(r"typedef struct tsr_(\w+) tsr_\1;", HEADERS))
    assert "tracker" in objects
    for name in objects - {"output", "device_memory"}:
        assert inspect.isclass(getattr(tarsier, class_name(name)))


def test_every_parameter_is_a_keyword():
    structs = dict(re.findall(r"typedef struct (\w+_params) \{(.*?)\}", HEADERS, re.S))
    checked = 0
    for name, arguments in FUNCTIONS:
        struct = re.search(r"tsr_\w+_params", arguments)
        if struct and hasattr(tarsier, name):
            keywords = inspect.signature(getattr(tarsier, name)).parameters
            for field in re.findall(r"(\w+)(?:\[\w+\])?[,;]", structs[struct[0]]):
                assert field in keywords or {field, f"{name}.{field}"} & DERIVED, (name, field)
                checked += 1
    assert checked > 300


def test_signatures_show_the_defaults_of_c():
    checked = 0
    for record in RECORDS:
        keywords = inspect.signature(getattr(tarsier, record["operation"])).parameters
        for name, default in next(iter(record["defaults"]), {}).items():
            shown = keywords[name].default if name in keywords else None
            if shown not in (None, inspect.Parameter.empty):
                wanted = default.replace("-", "_") if type(default) is str else default
                assert shown == pytest.approx(wanted), (record["operation"], name)
                checked += 1
    assert checked > 300
    assert inspect.signature(tarsier.threshold).parameters["invert"].default is False


def test_everything_has_a_docstring_in_pythons_terms():
    things = [getattr(tarsier, name) for name in tarsier.__all__ if name != "ImageLike"]
    things += [member for kind in things if inspect.isclass(kind)
               for name, member in vars(kind).items() if name[0] != "_" and callable(member)]
    for thing in filter(callable, things):
        assert thing.__doc__ and not thing.__doc__.startswith("Keywords"), thing
    text = pydoc.render_doc(tarsier, renderer=pydoc.plaintext)
    assert re.search(r"gaussian_blur\(\s*source", text)
    assert "min_distance: no corner is nearer" in text
    assert "Fields" not in tarsier.chessboard.__doc__ and "Details" not in tarsier.lens_load.__doc__
    assert not re.findall(r"tsr_|TSR_|NULL", text)


def test_constants_and_the_version_are_those_of_the_headers():
    assert (tarsier.MAX_SIDE, tarsier.UNKNOWN, tarsier.CAMERA_LOCK) == (65535, 255, -1)
    assert (tarsier.TILT_TOP, tarsier.DEFAULT_MAX_PIXELS) == (4, 1 << 28)
    assert tarsier.DEGREE == pytest.approx(0.01745329)
    assert tarsier.__version__ == ".".join(re.findall(r"#define TSR_VERSION_\w+ (\d+)", HEADERS))


def test_the_package_is_marked_as_typed():
    assert Path(tarsier.__file__).with_name("py.typed").exists()
