"""Threads, fork, Ctrl-C and use after closing. These matter most under the address sanitizer."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from tempfile import gettempdir

import numpy as np
import pytest

import tarsier

# Python 3.12 warns of a fork beside threads, which is the point here.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

NOISE = np.random.default_rng(1).integers(0, 256, (120, 160), np.uint8)
RGB = np.dstack([NOISE, NOISE[::-1], NOISE[:, ::-1]])
PLACES = np.mgrid[:120, :160].astype(np.float32)

# How to make each kind of object, and to use it.
OBJECTS = {
    "auto range": (tarsier.AutoRange, lambda it: it.update(NOISE)),
    "blob tracker": (tarsier.BlobTracker, lambda it: it.update([(0, 0, 9, 9)])),
    "camera": (lambda: tarsier.Camera("scene", size=(64, 48)), lambda it: it.read()),
    "context": (lambda: tarsier.Context(threads=2), lambda it: tarsier.canny(NOISE, context=it)),
    "event recorder": (lambda: tarsier.EventRecorder(f"{gettempdir()}/{os.getpid()}-%d.y4m"),
                       lambda it: it.update(NOISE, False)),
    "line counter": (lambda: tarsier.LineCounter((0, 0), (0, 9)),
                     lambda it: (it.update([{"id": 1}]), it.totals)),
    "map": (lambda: tarsier.Map(*PLACES, (160, 120)), lambda it: tarsier.remap(NOISE, it)),
    "model": (lambda: tarsier.train(RGB, [(0, 0, 0)]), lambda it: tarsier.classify(RGB, it)),
    "motion detector": (tarsier.MotionDetector, lambda it: (it.update(NOISE), it.background)),
    "pyramid": (lambda: tarsier.Pyramid((160, 120)),
                lambda it: tarsier.flow(it, it.build(NOISE), [(50, 50)])),
    "tracker": (lambda: tarsier.Tracker(9), lambda it: it.update(NOISE)),
    "video": (lambda: tarsier.Video(os.devnull), lambda it: it.write(NOISE)),
    "view picker": (lambda: tarsier.ViewPicker((64, 48)), lambda it: it.update([], 0, 0)),
}


@contextlib.contextmanager
def meanwhile(function):
    """Calls it over and over on another thread, at least once before the block starts."""
    started, done = threading.Event(), threading.Event()

    def repeat():
        while not done.is_set():
            try:
                function()
            finally:
                started.set()

    with ThreadPoolExecutor() as pool:
        future = pool.submit(repeat)
        started.wait()
        try:
            yield
        finally:
            done.set()
        future.result()


def in_child(function):
    child = multiprocessing.get_context("fork").Process(target=function, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0


@pytest.mark.parametrize("kind", OBJECTS)
def test_an_object_that_is_closed_says_so(kind):
    make, use = OBJECTS[kind]
    with make() as it:
        use(it)
        assert not it.closed
    it.close()
    assert it.closed
    with pytest.raises(ValueError, match=f"^the {kind} is closed"):
        use(it)


@pytest.mark.parametrize("kind", OBJECTS)
def test_an_object_can_be_closed_while_threads_use_it(kind):
    make, use = OBJECTS[kind]

    def use_until_closed(it, started):
        with pytest.raises(ValueError, match="is closed"):
            while True:
                started.set()
                use(it)

    with ThreadPoolExecutor(3) as pool:
        for _ in range(5):
            it, started = make(), threading.Event()
            users = [pool.submit(use_until_closed, it, started) for _ in range(3)]
            started.wait()
            it.close()
            for user in users:
                user.result()


def test_objects_outlive_their_context_and_the_default_comes_back():
    with tarsier.Context() as context:
        tracker = tarsier.Tracker(context=context)
        tracker.update(NOISE, context=context)
    tarsier.default_context().close()
    assert tracker.update(NOISE)["age"].max() == 1


def test_threads_have_their_own_contexts_or_share_one(gray):
    shared, together = tarsier.Context(threads=2), threading.Barrier(4)
    sources = [np.roll(gray, 9 * i) for i in range(4)]

    def work(source):
        together.wait()
        results = [tarsier.corners(source, context=each) for each in [None, shared] * 5]
        return tarsier.default_context(), results

    with ThreadPoolExecutor(4) as pool:
        contexts, results = zip(*pool.map(work, sources))
    assert len({*contexts, tarsier.default_context()}) == 5
    for source, found in zip(sources, results):
        assert all(np.array_equal(each, tarsier.corners(source)) for each in found)


def test_the_gil_is_released_during_an_operation():
    """Otherwise no other thread could ever see a result that is half written."""
    out, seen = np.zeros((2000, 2000), np.uint8), threading.Event()
    sources = [np.zeros_like(out), np.ones_like(out)]
    context, ends = tarsier.Context(threads=1), out.reshape(-1)[::out.size - 1]
    with meanwhile(lambda: [tarsier.median(each, out=out, context=context) for each in sources]):
        for _ in range(20000):
            if len(set(ends.tolist())) == 2 or seen.wait(0.001):
                return
    pytest.fail("every call held the GIL")


# Those that come back to pixels which they have counted or checked, and how often to try each.
RACED = {
    "minmax": (lambda a: tarsier.minmax(a, limit=None), 1000),
    "train_from_labels": (lambda a: tarsier.train_from_labels(RGB, a), 1000),
    "percentiles": (lambda a: tarsier.percentiles(a.view(np.uint16), [1, 99]), 100),
    "auto_range": (lambda a: tarsier.AutoRange().update(a.view(np.uint16)), 100),
    "components": (lambda a: tarsier.components(a, labels=np.zeros(a.shape, np.int32)), 100),
    "contours": (lambda a: tarsier.contours(a, limit=9), 100),
    "hough_segments": (lambda a: tarsier.hough_segments(a[:40, :40]), 20),
    "tags": (tarsier.tags, 20),
}


@pytest.mark.parametrize("name", RACED)
def test_pixels_may_change_during_a_call(name):
    """Any result will do then, but not a stray access."""
    (operation, count), pixels = RACED[name], NOISE.copy()
    pictures = [NOISE, NOISE & 1, NOISE * 0, NOISE | 254, NOISE // 254]
    with meanwhile(lambda: [np.copyto(pixels, each) or time.sleep(1e-5) for each in pictures]):
        for _ in range(count):
            try:
                operation(pixels)
            except ValueError as error:
                assert "class" in str(error)


def test_a_child_goes_on_with_its_parents_objects(gray):
    context, tracker = tarsier.Context(threads=3), tarsier.Tracker()
    wanted = tarsier.harris(gray, context=context)
    tracker.update(gray)

    def child():
        assert np.array_equal(tarsier.harris(gray, context=context), wanted)
        assert tracker.update(gray)["age"].max() == 1
        context.close()

    in_child(child)
    assert np.array_equal(tarsier.harris(gray, context=context), wanted)


def test_a_fork_in_the_middle_of_another_threads_call(gray):
    context, wanted = tarsier.Context(threads=2), tarsier.harris(gray)

    def child():
        try:
            assert np.array_equal(tarsier.harris(gray, context=context), wanted)
        except ValueError as error:
            assert "was in use when this process was forked" in str(error)
        context.close()
        assert np.array_equal(tarsier.harris(gray), wanted)

    with meanwhile(lambda: (tarsier.harris(gray, context=context), tarsier.harris(gray))):
        for _ in range(5):
            in_child(child)


def test_a_child_leaves_its_parents_camera_and_recording_alone(tmp_path):
    with tarsier.Camera("scene", fps=100) as camera, tarsier.Video(tmp_path / "a.y4m") as video:
        def child():
            for use in camera.read, lambda: video.write(NOISE):
                with pytest.raises(ValueError, match="belongs to the parent"):
                    use()
            camera.close()
            video.close()

        video.write(camera.read())
        in_child(child)
        video.write(camera.read())
    assert len(list(tarsier.Camera(tmp_path / "a.y4m"))) == 2


def blur_for_ever(_):
    while True:
        tarsier.gaussian_blur(NOISE)


def wait_for_a_frame(_):
    list(tarsier.Camera("scene", size=(32, 24), fps=0.01))


def wait_for_a_header(pipe):
    with open(pipe, "r+b", buffering=0):
        tarsier.Camera(pipe)


@pytest.mark.parametrize("wait", [blur_for_ever, wait_for_a_frame, wait_for_a_header,
                                  tarsier.Camera, tarsier.image_load, tarsier.Video])
def test_ctrl_c_ends_any_wait(tmp_path, wait):
    os.mkfifo(tmp_path / "pipe")
    former = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.05, 2)
            wait(tmp_path / "pipe")
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, former)
    assert tarsier.median(NOISE).shape == NOISE.shape


def test_python_can_exit_with_everything_open(tmp_path):
    program = """if True:
        import sys, threading, tarsier
        camera, video = tarsier.Camera("scene", fps=50), tarsier.Video(sys.argv[1])
        frame = camera.read()
        video.write(frame)
        def work():
            for each in camera:
                tarsier.gaussian_blur(each)
        threading.Thread(target=work, daemon=True).start()
        camera.read()
    """
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.y4m"], check=True, timeout=300)
    assert len(list(tarsier.Camera(tmp_path / "a.y4m"))) == 1
