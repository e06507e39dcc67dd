"""The controls of a camera."""
from pathlib import Path

from served import Stream, eventually, tarsier


def await_level(run, level):
    eventually(lambda: run.results()["max"] == level)


def test_changes_reach_the_sensor_and_can_be_undone(serve, camera):
    run = serve("minmax", camera)
    await_level(run, 100)
    changes = {"exposure": 2000, "gain": 16, "focus": 0.5, "fps": 20}
    run.change(changes)
    await_level(run, 160)
    granted = {"exposure_us": 2000, "gain": 8, "focus_m": 0.5, "fps": 20}
    assert granted.items() <= run.results().items()
    assert run.status()["command_line"].endswith("--exposure 2000 --gain 16 --focus 0.5 --fps 20")
    run.change(dict.fromkeys(changes))
    await_level(run, 100)
    assert granted.keys() & run.results().keys() == {"fps"}


def test_what_the_camera_lacks_or_refuses_is_named(serve, camera):
    run = serve("minmax", camera)
    run.change({"white-balance": 4000})
    assert run.status()["lacking"] == "white balance"
    assert "fps is 0.0001" in run.refusal({"exposure": 2000, "fps": 0.0001})
    assert "reaches outside" in run.refusal({"exposure": 2000, "roi": "0,0,999,9"})
    await_level(run, 100)
    assert "exposure_us" not in run.results()


def test_a_change_to_or_from_a_long_exposure_is_not_taken_for_a_dead_camera(serve, camera):
    run = serve("minmax", camera, "--exposure", 50_000, "--json")
    run.change({"exposure": 6_000_000})
    while run.next_line()["exposure_us"] < 6_000_000:
        pass
    run.change({"exposure": None})
    await_level(run, 100)


def test_a_recording_is_kept_if_the_camera_is_lost_before_viewers(serve, camera):
    run = serve("minmax", camera, "-o", "seen.y4m", "--json")
    streams = [Stream(run) for _ in range(3)]
    next(iter(streams[0]))
    Path("unplugged").touch()
    output, errors = run.process.communicate()
    assert run.process.returncode == 1 and b"was unplugged" in errors
    assert tarsier("minmax", "seen.y4m", "--json").stdout.count("\n") == output.count(b"\n") > 0
    for stream in streams:
        stream.close()
