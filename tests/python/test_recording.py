"""Events, and recordings that nobody closes."""

import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import tarsier

KEPT = []


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def flat(level):
    return np.full((16, 16), level, np.uint8)


def levels_in(path):
    return [int(frame.array[0, 0]) for frame in tarsier.Camera(path)]


def test_events_follow_the_frames_own_times():
    with tarsier.Video("in.y4m", fps=5) as video:
        for level in range(40):
            video.write(flat(level))
    with tarsier.EventRecorder("clip%d.y4m", lead_out_s=0.4) as recorder:
        for frame in tarsier.Camera("in.y4m"):
            recorder.update(frame, frame.sequence in (10, 30))
            assert (recorder.clip is None) == (frame.sequence % 20 not in (10, 11, 12))
            if frame.sequence == 20:
                recorder.adjust(lead_in_s=0)
    assert levels_in("clip0.y4m") == list(range(5, 13)) and levels_in("clip1.y4m") == [30, 31, 32]


def test_a_clip_outlives_an_exception_and_a_change_of_folder():
    os.mkdir("100%d")
    os.chdir("100%d")
    with pytest.raises(KeyError), tarsier.EventRecorder("%d.y4m", fps=2) as recorder:
        os.chdir("..")
        for level in range(6):
            recorder.update(flat(level), level == 4)
        raise KeyError
    os.chdir("100%d")
    assert levels_in("0.y4m") == [2, 3, 4, 5]


def test_what_cannot_be_recorded_is_refused_before_any_motion():
    with pytest.raises(FileNotFoundError):
        tarsier.EventRecorder("absent/%d.y4m")
    with pytest.raises(ValueError, match="numbered videos"):
        tarsier.EventRecorder("clip.y4m")
    with pytest.raises(ValueError, match="a .mp4 clip cannot hold gray16"):
        tarsier.EventRecorder("%d.mp4").update(np.zeros((16, 16), np.uint16), False)


def record_and_keep(has_thread):
    def write():
        if has_thread:
            threading.main_thread().join()
        for level in range(3):
            video.write(flat(level))
            recorder.update(flat(level), True)

    video, recorder = tarsier.Video("whole.y4m"), tarsier.EventRecorder("%d.y4m")
    KEPT.extend([video, recorder])
    if has_thread:
        KEPT.append(ThreadPoolExecutor())
        KEPT[-1].submit(int)  # its idle thread ends only with the process
        threading.Thread(target=write).start()
    else:
        write()


@pytest.mark.parametrize("has_thread", [False, True])
def test_a_worker_finishes_the_recordings_that_it_left_open(has_thread):
    # The server has no threads. QEMU can abort when the child of a process with some starts one.
    child = multiprocessing.get_context("forkserver").Process(
        target=record_and_keep, args=[has_thread], daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0 and sorted(os.listdir()) == ["0.y4m", "whole.y4m"]
    assert levels_in("whole.y4m") == levels_in("0.y4m") == [0, 1, 2]
