"""The examples, and the Python in the manual."""

import re
import runpy
import sys
from unittest import mock

import numpy as np
import pytest

import tarsier
from conftest import ROOT

EXAMPLES = ROOT / "board/python/examples"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs an example in an empty folder, and gives the words of each line that it printed."""
    def run_example(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return [line.split() for line in capsys.readouterr().out.splitlines()]
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    return run_example


@pytest.fixture
def picam2(picamera2, scene, monkeypatch):
    """Stands in for Picamera2(): one frame of the scene in padded rows, and then Ctrl-C."""
    def capture_array():
        if camera.capture_array.call_count > 1:
            raise KeyboardInterrupt
        frame = tarsier.Image(np.zeros((720, 704), np.uint8), "YUV420", width=640)
        tarsier.convert(scene, out=frame)
        buffer = frame.planes[0].base.reshape(-1)
        return picamera2.request.Helpers(None).make_array(buffer, camera.camera_config["main"])

    camera = mock.MagicMock(camera_config={
        "main": {"format": "YUV420", "size": (640, 480), "stride": 704}})
    camera.__enter__.return_value = camera
    camera.capture_array.side_effect = capture_array
    monkeypatch.setitem(sys.modules, "picamera2", mock.Mock(Picamera2=lambda: camera))
    return camera


def test_tag_pose_on_a_file(run, scene):
    tarsier.image_save("scene.png", scene)
    tarsier.lens_save("lens.yaml", tarsier.Lens(width=1280, height=960, fx=800, fy=800, cx=639.5,
                                                cy=479.5))
    lines = run("tag_pose.py", "scene.png", "--lens", "lens.yaml", "--side", 0.1)
    places = {line[3]: list(map(float, line[5:])) for line in lines}
    # Tag 0 is 40 pixels wide, with its centre at (290.5, 204.5).
    assert places["0"] == pytest.approx([-29 / 400, -35 / 400, 1], abs=0.02) and "1" in places


@pytest.mark.parametrize("name, words", [("tag_pose.py", "frame 0: tag 0 at -0.036 -0.044 0.6"),
                                         ("motion.py", ""), ("line_follower.py", "steer")])
def test_each_example_on_picamera2(run, picam2, capsys, name, words):
    with pytest.raises(KeyboardInterrupt):
        run(name)
    assert picam2.capture_array.call_count == 2 and words in capsys.readouterr().out


def test_motion_on_a_file(run):
    ground = np.random.default_rng(1).integers(90, 110, (120, 160), np.uint8)
    with tarsier.Video("clip.y4m") as video:
        for x in range(-40, 100, 5):
            frame = ground.copy()
            tarsier.draw_box(frame, (x, 50, x + 20, 70), 220, filled=True)
            video.write(frame)
    lines = run("motion.py", "clip.y4m")
    assert {line[3] for line in lines} == {"1"} and len(lines) > 15
    assert list(map(int, lines[-1][5:])) == pytest.approx([104.5, 59.5], abs=2)


def test_line_follower_on_a_file(run):
    floor = np.random.default_rng(1).integers(170, 200, (120, 160, 3), np.uint8)
    for number, x in enumerate([40, 119, -50]):
        frame = floor.copy()
        tarsier.draw_line(frame, (x, 0), (x, 120), 30, thickness=12)
        tarsier.image_save(f"{number}.png", frame)
    lines = run("line_follower.py", "%d.png", "-o", "seen.y4m")
    assert [float(line[1]) for line in lines[:2]] == pytest.approx([-0.5, 0.5], abs=0.02)
    assert lines[2] == ["no", "line"]
    seen = [tarsier.convert(frame, "rgb") for frame in tarsier.Camera("seen.y4m")]
    yellow = [tarsier.in_range(each, channels="rgb", low=(200, 200, 0), high=(255, 255, 120))
              for each in seen]
    assert len(seen) == 3 and all(each[10:40].any() and not each[40:].any() for each in yellow)


def blocks_of(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)


def test_the_readme(run, capsys):
    block, = blocks_of("README.md")
    exec(block, {})
    assert "tag 0" in capsys.readouterr().out


def test_the_manual(run, scene, picam2):
    tarsier.image_save("photo.jpg", scene)
    names = {"picam2": picam2}
    for block in blocks_of("docs/python.md")[:-1]:
        exec(block.replace('"camera"', '"photo.jpg"'), names)
    assert sorted(names["tags"]["id"]) == [0, 1]


@pytest.mark.parametrize("lean", [-70, 70])
def test_the_manuals_short_jobs(lean):
    gray = tarsier.polygon_mask([(200 + lean, 60), (400 + lean, 70), (430, 420), (190, 400)],
                                (640, 480), inside=230, outside=50)
    tarsier.draw_circle(gray, (240 + lean, 100), 12, 0, filled=True)  # at the page's top left
    thermal = np.random.default_rng(1).integers(29000, 29500, (60, 80), np.uint16)
    thermal[20:23, 30:33] = 33000
    names = {"tarsier": tarsier, "gray": gray, "thermal": thermal}
    exec(blocks_of("docs/python.md")[-1], names)
    rows, columns = np.nonzero(names["page"][9:-9, 9:-9] < 200)
    assert len(rows) > 500 and rows.max() < 150 and columns.max() < 150
    assert names["spots"][["x", "y", "area"]].tolist() == [(31, 21, 9)] and len(names["tracks"])


def view_of(picture, width, turn, tilt, place):
    """A flat picture `width` metres wide, through a lens of 500 pixels, tilted about any axis."""
    c, s = np.cos(turn), np.sin(turn)
    spin = np.array([[c, -s, 0], [s, c, 0], [0, 0, 1]])
    c, s = np.cos(tilt), np.sin(tilt)
    rotation = spin @ [[1, 0, 0], [0, c, -s], [0, s, c]] @ spin.T
    (rows, columns), step = picture.shape, width / picture.shape[1]
    to_metres = [[step, 0, -step * (columns - 1) / 2], [0, step, -step * (rows - 1) / 2], [0, 0, 1]]
    matrix = [[500, 0, 199.5], [0, 500, 149.5], [0, 0, 1]] @ np.c_[rotation[:, :2], place]
    return tarsier.warp_perspective(tarsier.gaussian_blur(picture), matrix @ to_metres, (400, 300),
                                    border_color=255)


def test_the_recipe_for_a_tags_distance(run, capsys):
    board = np.kron(np.indices((7, 10)).sum(axis=0) % 2 * 255, np.ones((24, 24))).astype(np.uint8)
    tag = np.pad(np.kron(tarsier.tag_cells("36h11", 7), np.ones((10, 10), np.uint8)), 10,
                 constant_values=255)
    with tarsier.Video("board.y4m") as video:
        for view in range(24):  # each is held for three frames
            turn = view // 3 * np.pi / 4
            video.write(view_of(board, 0.2, turn, 0.5, (np.cos(turn) / 20, np.sin(turn) / 25, 0.5)))
    tarsier.image_save("tag.png", view_of(tag, 0.125, 1, 0.3, (0.2, 0.1, 0.8)))
    # The second loop would go on with the same camera.
    first, _, second = blocks_of("docs/recipes.md")[0].rpartition("in camera:")
    exec(first.replace('"camera"', '"board.y4m"') + 'in tarsier.Camera("tag.png"):' + second, {})
    words = capsys.readouterr().out.split()
    assert words[1] == "7" and float(words[3]) == pytest.approx(0.69 ** 0.5, rel=0.01)
    assert tarsier.lens_load("lens.yaml").fx == pytest.approx(500, rel=0.01)


def test_the_recipe_for_people_and_events(run):
    ground = np.random.default_rng(1).integers(90, 110, (48, 400), np.uint8)
    walk, pause = list(range(240, 380, 10)), [-99] * 25
    with tarsier.Video("door.y4m", fps=5) as video:
        for x in pause + walk + pause + walk[::-1] + pause + walk:
            frame = ground.copy()
            tarsier.draw_box(frame, (x, 10, x + 20, 40), 220, filled=True)
            video.write(frame)
    names = {}
    exec(blocks_of("docs/recipes.md")[1].replace('"camera"', '"door.y4m"'), names)
    assert names["counter"].totals == tarsier.CrossingTotals(left=1, right=2, is_upright=True)
    # 12 frames with an id, a second before them, and two after.
    assert [len(list(tarsier.Camera(f"clip00{i}.mp4"))) for i in range(3)] == [27, 27, 17]


def test_the_recipe_for_a_document(run):
    sheet = np.full((140, 100), 220, np.uint8)
    sheet[15:45, 15:45] = 20
    photo = 255 - view_of(255 - sheet, 0.15, 1, 0.4, (0, 0, 0.5))  # on black
    tarsier.image_save("photo.jpg", photo)
    exec(blocks_of("docs/recipes.md")[2], {})
    page = tarsier.convert(tarsier.image_load("page.png"), "gray8")
    assert page[150:350, 150:350].max() < 60
    assert page[30:-30, 420:-30].min() > 180 and page[420:-30, 30:-30].min() > 180
    assert tarsier.find_page(np.zeros((90, 90), np.uint8)) is None


def test_the_table_from_cv2(run, scene, gray):
    tarsier.image_save("photo.png", scene)
    points = np.array([(9, 9), (200, 20), (220, 150), (20, 170)])
    names = dict(vars(tarsier), image=scene.copy(), gray=gray, next_gray=gray, raw=gray,
                 edges=tarsier.canny(gray), path="photo.png", name="scene", fps=30, color=255,
                 data=tarsier.image_encode(gray), weights=[[1]], table=range(256), matrix=np.eye(3),
                 points=points, next_points=points + 1, model_points=np.c_[points, [99] * 4],
                 lens=tarsier.Lens(width=640, height=480, fx=500, fy=500, cx=320, cy=240),
                 tag=tarsier.tags(gray)[0], views=[])
    table = (ROOT / "docs/python.md").read_text().partition("| cv2 | tarsier |")[2].split("\n\n")[0]
    calls = re.findall(r"`(\w+\(.*?)`", table)
    assert len(calls) > 60
    for call in calls:
        if call.startswith("calibrate"):
            with pytest.raises(ValueError, match="views"):
                eval(call, names)
        else:
            eval(call, {**names, "path": "clip.y4m"} if call.startswith("Video") else names)
