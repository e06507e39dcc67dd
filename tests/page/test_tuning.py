"""Settings that are changed during a run give what the same command line gives."""
import json
import math
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageOps
from served import SMALL_SCENE, eventually, results_of_line, tarsier, untimed

LENS = """image_width: 320
image_height: 240
camera_matrix: {rows: 3, cols: 3, data: [300, 0, 160, 0, 300, 120, 0, 0, 1]}
distortion_model: plumb_bob
distortion_coefficients: {rows: 1, cols: 5, data: [-0.2, 0.05, 0, 0, 0]}
"""

Y4M_HEADER = b"YUV4MPEG2 W320 H240 F30:1 Cmono\n"

# For each command, the options that it needs and some changes, of every kind of option.
CHANGES = {
    "blobs": ([], {"hsv": "170:10,120:255,80:255", "shapes": True, "open": 3}),
    "blur": ([], {"median": 5, "border": "constant", "border-value": 9}),
    "canny": ([], {"low": 200, "high": 400, "l2": True}),
    "circles": ([], {"radius": "20:40", "min-score": 0.3}),
    "classify": ([], {"classes": 3, "reject": 2}),
    "convert": ([], {"rotate": 90, "flip": "h", "resize": "50x70"}),
    "corners": ([], {"threshold": 0.001, "max": 7, "roi": "10,20,200,100"}),
    "harris": ([], {"block": 7}),
    "lines": ([], {"theta-range": "10:80", "guided": True, "votes": 20}),
    "minmax": ([], {"locations": 2}),
    "motion": ([], {"min-area": 1, "min-contrast": 90, "close": 21}),
    "segments": ([], {"min-length": 90}),
    "sobel": ([], {"gradient": 7}),
    "stats": ([], {"channel": "blue"}),
    "tags": ([], {"family": "25h9,16h5"}),
    "threshold": ([], {"value": 40, "invert": True}),
    "track": ([], {"max": 20, "grid": "2x2", "fit": "similarity"}),
    "train": ([], {"classes": 2}),
    "undistort": (["--lens", "lens.yaml"], {"fov": 30}),
    "warp": (["--quad", "10,10,200,20,220,200,5,180"], {"to": "40x30", "nearest": True}),
}


def state_of(run):
    return untimed(run.results()), run.get("/frame.jpg")


def test_every_command_with_frames_is_covered():
    listing = tarsier("--help").stdout.split("\n\n")[1].splitlines()[1:]
    names = {line.split()[0] for line in listing}
    assert names - CHANGES.keys() == {"bench", "calibrate", "info", "print", "selftest"}


@pytest.mark.parametrize("command", CHANGES)
def test_changes_equal_the_command_line_and_can_be_undone(serve, photos, command):
    needed, changes = CHANGES[command]
    Path("lens.yaml").write_text(LENS)
    inputs = photos if command in ("motion", "track") else photos[:1]
    output = [] if command == "train" else ["-o", "%d.ppm"]
    run = serve(command, *inputs, *needed, *output)
    run.change({})
    before = state_of(run)
    run.change(changes)
    changed = state_of(run)
    assert changed != before
    written = {path: path.read_bytes() for path in Path().glob("*.ppm")}
    assert results_of_line(run.status()["command_line"]) == changed[0]
    assert written == {path: path.read_bytes() for path in Path().glob("*.ppm")}
    run.change(dict.fromkeys(changes))
    assert state_of(run) == before


@pytest.mark.parametrize("is_stream", [False, True])
def test_refused_values_change_nothing(serve, photo, is_stream):
    run = serve("corners", *(SMALL_SCENE if is_stream else [photo]), "--max", 5)
    run.change({"min-distance": 3})
    line = run.status()["command_line"]
    for changes, cause in (({"max": -1}, "--max is -1; it must be 0 to"),
                           ({"max": 2, "block": 4}, "block"),
                           ({"roi": "0,0,999,9"}, "reaches outside"),
                           ({"score": "fast", "k": 0.1}, "--k does not apply"),
                           ({"border-value": 3}, "needs --border constant"),
                           ({"max": ""}, "needs a value"), ({"max": [1]}, "needs a value"),
                           ({"subpixel": "yes"}, "true or false"), ({"max": "1\n"}, "one line"),
                           ({"colour": 1}, "no option --colour"), ([], "JSON object")):
        assert cause in run.refusal(changes)
        assert run.status()["command_line"] == line
        assert len(run.results()["corners"]) == 5
    run.change({"max": 2})
    assert len(run.results()["corners"]) == 2


def test_no_request_names_a_file(serve, photo):
    run = serve("blobs", photo)
    for name in ("output", "output-mask", "mask", "model", "serve", "device", "max-pixels"):
        assert "cannot be changed" in run.refusal({name: "1.png"})
    assert not os.listdir()
    forms = {control["name"]: control.get("form") for control in run.status()["controls"]}
    assert "hsv" in forms and "FILE" not in forms.values()
    assert not {"class", "exposure", "scale", "color-space"} & forms.keys()


def test_a_source_follows_at_the_next_frame(serve):
    run = serve("blobs", *SMALL_SCENE, "--hsv", "100:125,150:255,150:255", "--max", 1)
    assert run.results()["blobs"][0]["x"] < 80
    run.change({"flip": "h"})
    assert run.results()["blobs"][0]["x"] > 80


def test_a_change_is_taken_back_if_a_late_frame_fails_with_it(serve):
    run = serve("minmax", "-", "--json")
    run.send(b"YUV4MPEG2 W8 H8 F30:1 Cmono\nFRAME\n" + bytes(64))
    run.next_line()
    run.change({"roi": "0,0,9,9"})
    run.send(b"FRAME\n" + bytes(64))
    assert "roi" not in run.next_line()
    run.send(b"FRAME\n" + bytes(64))
    run.next_line()
    assert "reaches outside" in run.status()["refusal"]
    run.finish()


def show_still_video(run, picture, count):
    """Gives the results of each frame."""
    lines = []
    for _ in range(count):
        run.send(b"FRAME\n" + picture.tobytes())
        lines.append(run.next_line())
    return lines


@pytest.mark.parametrize("change", [{"roi": "10,10,200,200"}, {"flip": "h"}])
@pytest.mark.parametrize("command, has_moved", [
    (["motion"], lambda line: line["blobs"]),
    (["blobs", "--max", 5], lambda line: any(any(blob["velocity"]) for blob in line["blobs"])),
    (["track", "--max", 30, "--fit", "similarity"],
     lambda line: line["motion"] and abs(line["motion"]["matrix"][2]) > 0.1)])
def test_another_region_or_flip_is_no_motion(serve, photo, command, has_moved, change):
    run = serve(*command, "-", "--roi", "0,0,200,200", "--json")
    picture = Image.open(photo).convert("L")
    run.send(Y4M_HEADER)
    show_still_video(run, picture, 4)
    run.change(change)
    assert not any(map(has_moved, show_still_video(run, picture, 5)))


def test_a_recording_survives_a_change_of_size(serve):
    run = serve("convert", *SMALL_SCENE, "-o", "out.y4m", "--json")
    assert "160x120" in run.refusal({"resize": "32x32"})
    lines = run.interrupt().splitlines()
    assert len(tarsier("minmax", "out.y4m", "--json").stdout.splitlines()) == len(lines) > 1


def test_a_picture_is_written_with_its_last_settings(serve, photo):
    run = serve("threshold", photo, "-o", "tuned.png", "--json")
    run.change({"value": 200})
    run.refusal({"value": 300})
    run.picture("plain")
    thresholds = [json.loads(line)["threshold"] for line in run.interrupt().splitlines()]
    assert thresholds[1:] == [200]
    tarsier("threshold", photo, "--value", 200, "-o", "direct.png")
    assert Path("tuned.png").read_bytes() == Path("direct.png").read_bytes()
    assert sorted(os.listdir()) == ["direct.png", "tuned.png"]


def test_a_picture_that_is_moved_keeps_its_settings(serve, photo):
    shutil.copy(photo, "here.ppm")
    run = serve("threshold", "here.ppm", "-o", "tuned.png")
    run.change({"value": 200})
    os.rename("here.ppm", "there.ppm")
    assert "here.ppm cannot be read" in run.refusal({"value": 100})
    assert b"here.ppm cannot be read" in run.request("/frame.jpg").body
    os.rename("there.ppm", "here.ppm")
    run.change({"invert": True})
    assert run.results()["threshold"] == 200 and run.picture().size == (320, 240)


def test_sliders_of_levels_span_a_deep_picture(serve):
    def slider(run, name):
        run.results()
        return next(each["slider"] for each in run.status()["controls"] if each["name"] == name)

    Path("heat.pgm").write_text("P2 8 8 65535 " + " ".join(str(29000 + 10 * i) for i in range(64)))
    run = serve("threshold", "heat.pgm")
    assert slider(run, "value") == [29000, 29630, 1]
    run.change({"scale": "29000:30000"})
    assert slider(run, "value") == [0, 255, 1]
    assert slider(serve("blobs", "heat.pgm", "--scale", "100:900"), "range") == [100, 900, 1]


def test_a_piped_picture_stays_for_tuning(serve, photo):
    run = serve("corners", "-")
    run.send(photo.read_bytes())
    run.process.stdin.close()
    run.process.stdin = None
    run.change({"max": 4})
    run.refusal({"block": 4})
    assert len(run.results()["corners"]) == 4 and run.picture().size == (320, 240)
    assert "cannot be changed" in run.refusal({"flip": "h"})


@pytest.mark.parametrize("name", ["it's $HOME `a` é.ppm", "line\nbreak\udcff'.ppm"])
def test_the_command_line_quotes_names(serve, photo, name):
    shutil.copy(photo, name)
    run = serve("minmax", name)
    assert results_of_line(run.status()["command_line"]) == untimed(run.results())


def board_in(place):
    squares = Image.new("L", (5, 4))
    squares.putdata([255 * ((x + y) % 2) for y in range(4) for x in range(5)])
    frame = Image.new("L", (320, 240), 255)
    frame.paste(ImageOps.scale(squares, 20, Image.Resampling.NEAREST), place)
    return frame


def count_pixels(picture, is_wanted, box):
    return sum(is_wanted(*pixel) for pixel in picture.crop(box).getdata())


def test_calibrate_shows_where_the_board_has_been_and_is_wanted(serve):
    board_in((30, 30)).save("first.pgm")
    board_in((190, 130)).save("second.pgm")
    run = serve("calibrate", "first.pgm", "second.pgm")
    run.change({})
    assert run.results()["views"] == 0
    run.change({"board": "4x3"})
    assert run.results()["views"] == 2 and "parts of the picture" in run.results()["missing"]
    picture, been, wanted = run.picture(), (45, 45, 115, 95), (0, 160, 120, 240)
    for is_marked, marked, unmarked in ((lambda r, g, b: b > r + 60, been, wanted),
                                        (lambda r, g, b: r > b + 60, wanted, been)):
        assert count_pixels(picture, is_marked, marked) > 10
        assert count_pixels(picture, is_marked, unmarked) == 0
    run.process.kill()  # two views from the front give no lens
    run.process.wait()


def test_calibrate_starts_afresh_for_another_model(serve):
    run = serve("calibrate", "-", "--board", "4x3")
    run.send(Y4M_HEADER + 3 * (b"FRAME\n" + board_in((30, 30)).tobytes()))
    eventually(lambda: run.status()["edition"] == 3)
    run.change({"fisheye": True})
    run.send(b"FRAME\n" + bytes(320 * 240))
    output, errors = run.process.communicate()
    assert output.startswith(b"1 view;") and b"\n0 views;" in output
    assert b"no usable board" in errors


def tilted(frame, slope_x, slope_y):
    """Turns it about its middle, before a lens with a focal length of 300. One slope is 0."""
    x, y = slope_x / 300, slope_y / 300
    depth = 1 - 160 * x - 120 * y
    wide, high = math.hypot(1, slope_x), math.hypot(1, slope_y)
    matrix = (wide + 160 * x, 160 * y, 160 * (depth - wide),
              120 * x, high + 120 * y, 120 * (depth - high), x, y)
    return frame.transform(frame.size, Image.Transform.PERSPECTIVE, [m / depth for m in matrix],
                           Image.Resampling.BICUBIC, fillcolor=255)


def test_a_viewer_learns_how_the_calibration_has_ended(serve):
    run = serve("calibrate", "-", "--board", "4x3")
    run.send(Y4M_HEADER)
    tilts = [(0.8, 0), (-0.8, 0), (0, 0.8), (0, -0.8)]
    for tilt in tilts:
        run.send(b"FRAME\n" + tilted(board_in((110, 80)), *tilt).tobytes())
    eventually(lambda: run.status()["edition"] == len(tilts))
    with run.connect() as viewer:
        viewer.sendall(b"GET /frame.jpg?after=%d HTTP/1.0\r\nHost: localhost\r\n\r\n" % len(tilts))
        run.finish()
        assert b"the run has ended: the lens fits" in viewer.makefile("rb").read()
