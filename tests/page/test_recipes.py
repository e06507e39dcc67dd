"""Runs the commands of docs/recipes.md on pictures whose truth is known."""
import json
import math
import os
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from served import ROOT, tarsier


def lines_of(heading):
    section = (ROOT / "docs/recipes.md").read_text().partition(f"## {heading}")[2].split("\n## ")[0]
    return [shlex.split(line)[1:] for line in re.findall(r"^tarsier .*", section, re.M)]


def run(words, camera=None):
    done = tarsier(*(camera if word == "camera" else word for word in words))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1]) if "--json" in words else done.stdout


def photograph(sheet, metres, yaw, pitch, place):
    """What a pinhole with a focal length of 500 sees of a sheet that is so many metres wide."""
    cos, sin = math.cos, math.sin
    size = metres / sheet.width
    u = [size * cos(yaw), 0, size * sin(yaw)]
    v = [-size * sin(yaw) * sin(pitch), size * cos(pitch), size * cos(yaw) * sin(pitch)]
    origin = [place[i] - u[i] * sheet.width / 2 - v[i] * sheet.height / 2 for i in range(3)]
    a, b, c = ([1000 * x + 640 * z, 1000 * y + 480 * z, z] for x, y, z in (u, v, origin))
    inverse = [p[i - 2] * q[i - 1] - p[i - 1] * q[i - 2]
               for p, q in ((b, c), (c, a), (a, b)) for i in range(3)]
    return sheet.transform((1280, 960), Image.PERSPECTIVE, [x / inverse[8] for x in inverse[:8]],
                           Image.BILINEAR, fillcolor=90).reduce(2)


def test_calibration_gives_a_tag_s_distance():
    board, tag, calibrate, tags = lines_of("Calibrate")
    for words in (board, tag):
        run(words)
        run([word.replace(".svg", ".png") for word in words])
    sheet = Image.open("board.png").convert("L").reduce(2)
    for i in range(6):
        place = ((i % 3 - 1) * 0.1, (i // 3 - 0.5) * 0.12, 0.45)
        photograph(sheet, 0.24, 0.5 * math.cos(i), 0.5 * math.sin(i), place).save(f"{i}.pgm")
    run(calibrate, camera="%d.pgm")
    photograph(Image.open("tag.png").convert("L"), 0.125, 0.3, 0, (0.3, 0, 1)).save("seen.pgm")
    found, = run(tags, camera="seen.pgm")["tags"]
    assert found["id"] == 7
    assert found["pose"]["distance"] == pytest.approx(math.hypot(0.3, 1), rel=0.01)


def test_a_walker_is_counted_and_recorded():
    for i in range(14):
        frame = Image.new("L", (640, 480), 100)
        if i > 0:
            frame.paste(200, (160 + 20 * i, 200, 200 + 20 * i, 300))
        frame.save(f"{i}.pgm")
    words, = lines_of("Count people")
    words = [word.replace(".mp4", ".y4m") for word in words]  # which needs no module
    assert run(words, camera="%d.pgm")["crossings"] == {"left": 0, "right": 1}
    assert os.path.exists("clip000.y4m")


def test_tracks_agree_on_a_shift(photo):
    for i in range(2):
        Image.open(photo).crop((3 * i, 0, 300 + 3 * i, 240)).save(f"{i}.ppm")
    Path("lens.yaml").write_text("K: [300, 300, 150, 120]\nD: [0, 0, 0, 0]\n")
    stand_ins = {"drive.mp4": "%d.ppm", "seen.mp4": "seen.y4m"}
    similarity, essential = ([stand_ins.get(word, word) for word in words]
                             for words in lines_of("Track"))
    assert "moved by -3.0" in run(similarity)
    assert run(essential)["motion"]["inliers"] > 20


def test_a_colour_is_tuned(serve, photo):
    words, = lines_of("Tune")
    page = serve(words[0], photo, *words[2:words.index("--serve")])
    page.change({"hsv": "170:10,120:255,70:255"})
    assert len(page.results()["blobs"]) == 1


def test_a_document_comes_out_flat():
    sheet = Image.new("L", (210, 297), 230)
    ImageDraw.Draw(sheet).rectangle((20, 50, 190, 52), 20)
    photograph(sheet, 0.21, 0.3, 0.4, (0, 0, 0.45)).save("photo.jpg", quality=95)
    for words in lines_of("Flatten"):
        run(words)
    rule = Image.open("print.png").crop((20, 20, 820, 1168)).point(lambda level: 255 - level)
    assert rule.getbbox() == pytest.approx((60, 180, 744, 192), abs=6)


def test_a_hot_spot_is_found_and_a_stuck_pixel_is_not():
    heat = Image.new("I", (160, 120), 29500)
    heat.paste(31000, (40, 50, 45, 55))
    heat.putpixel((9, 9), 65535)
    os.mkdir("heat")
    heat.convert("I;16").save("heat/0000.png")
    stats, blobs = lines_of("Find hot spots")
    assert "median 29500" in run(stats)
    assert [spot["box"] for spot in run(blobs)["blobs"]] == [[40, 50, 5, 5]]
