"""Every operation gives the C library's exact results, and survives any argument."""

import inspect
import warnings

import numpy as np
import pytest

import tarsier
from replay import RECORDS, Case, replay

OPERATIONS = sorted({record["operation"] for record in RECORDS})

JUNK = [None, -1, 2 ** 31, 2 ** 70, 1e300, float("nan"), "", "a\0", b"\xff", object(), [], [[]], {},
        {"x": 1}, (1, 2, 3), [(1e30, -1e30)] * 5, np.zeros((0, 4), np.uint8), np.zeros((), "u1"),
        np.zeros((1, 1), np.uint8), np.ones((3, 5, 2), np.float32), np.zeros(3, [("x", "O")]),
        tarsier.Lens(), tarsier.Image.allocate((3, 3), "nv12"), tarsier.Tracker]


def records_of(operation):
    return [record for record in RECORDS if record["operation"] == operation]


@pytest.mark.parametrize("operation", OPERATIONS)
def test_results_are_those_of_c(operation):
    for record in records_of(operation):
        print(record["case"], record["changed"])
        replay(Case(record))


def test_the_recorded_calls_find_something():
    for operation in OPERATIONS:
        spans = [span for record in records_of(operation) for span in record["outputs"].values()
                 if isinstance(span, list)]
        assert not spans or any(end > start for start, end in spans), operation


def call_with_junk(function, *args, **keywords):
    """Tries each value of junk in the place of each argument."""
    parameters = inspect.signature(function).parameters.values()
    names = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]
    places = [i for i, each in enumerate(parameters) if i < len(args) and each.name != "self"]
    for junk in JUNK:
        trials = [([*args[:i], junk, *args[i + 1:]], keywords) for i in places]
        trials += [(args, {**keywords, name: junk}) for name in names]
        for trial_args, trial_keywords in trials:
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")  # numpy's, of the junk
                    function(*trial_args, **trial_keywords)
            except (ValueError, TypeError, OSError):
                pass


@pytest.mark.parametrize("operation", OPERATIONS)
def test_junk_raises_a_plain_exception_or_is_taken(operation):
    calls = {}

    def note(function, *args, **keywords):
        calls[function] = args, keywords
        return function(*args, **keywords)

    replay(Case(records_of(operation)[0], note))
    assert getattr(tarsier, operation) in calls
    for function, (args, keywords) in calls.items():
        call_with_junk(function, *args, **keywords)


def test_junk_for_what_is_no_operation(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gray, lens = np.zeros((6, 4), np.uint8), tarsier.Lens(width=4, height=4, fx=1, fy=1)
    camera, video = tarsier.Camera("scene", size=(8, 8)), tarsier.Video("a.y4m")
    for function, *args in [
            (tarsier.Image, gray, "nv12"), (tarsier.Image(gray).view, (0, 0, 2, 2)),
            (tarsier.Image.allocate, (4, 4), "yuyv"), (tarsier.Context,), (camera.adjust,),
            (camera.read, 1), (tarsier.Camera, "scene"), (tarsier.Video, "b.y4m", 30),
            (tarsier.EventRecorder, "%d.y4m"), (tarsier.EventRecorder("%d.y4m").adjust,),
            (tarsier.EventRecorder("%d.y4m").update, gray, False, 0),
            (video.write, gray, 0), (tarsier.image_save, "a.png", gray),
            (tarsier.image_load, "a.png"), (tarsier.image_encode, gray, "png"),
            (tarsier.image_decode, b"P5 1 1 255 x"), (tarsier.lens_save, "a.yaml", lens, None),
            (tarsier.lens_load, "a.yaml", (8, 8)), (tarsier.tag_cells, "36h11", 0),
            (tarsier.scene_locate, "red_ball", (8, 8), 0), (tarsier.valid_region, "sobel", gray),
            (tarsier.color_map_at, 0), (tarsier.default_context().supports, "sobel")]:
        function(*args)
        call_with_junk(function, *args)
    video.discard()
