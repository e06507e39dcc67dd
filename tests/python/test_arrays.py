"""Views, read-only and wrong arrays, and what comes back."""

import array
import copy
import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import tarsier


def unaligned(pixels):
    view = np.frombuffer(bytearray(pixels.nbytes + 1), pixels.dtype, offset=1).reshape(pixels.shape)
    view[...] = pixels
    return view


IN_PLACE = {"whole": lambda a: a, "window": lambda a: a[11:400, 7:333], "rows": lambda a: a[::3],
            "upside down": lambda a: a[::-1], "one row": lambda a: a[5:6],
            "one column": lambda a: a[:, 5:6], "one channel": lambda a: a[..., np.newaxis]}
COPIED = {"columns": lambda a: a[:, ::2], "mirrored": lambda a: a[:, ::-1], "turned": lambda a: a.T,
          "repeated": lambda a: as_strided(a, (9, 50), (0, 1)),
          "overlapping": lambda a: as_strided(a, (9, 50), (7, 1)),
          "unaligned": lambda a: unaligned(a * np.uint16(257)),
          "big-endian": lambda a: (a * np.uint16(250)).astype(">u2")}


def blurred(view):
    return tarsier.gaussian_blur(np.array(view, view.dtype.newbyteorder("="), order="C"))


def peak_bytes(function):
    function()
    tracemalloc.start()
    function()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("name", [*IN_PLACE, *COPIED])
def test_any_view_is_a_source(gray, name):
    view = {**IN_PLACE, **COPIED}[name](gray)
    assert np.array_equal(tarsier.gaussian_blur(view), blurred(view))


@pytest.mark.parametrize("name", IN_PLACE)
def test_views_with_whole_rows_are_read_and_written_in_place(gray, name):
    canvas, wanted = np.full_like(gray, 7), np.full_like(gray, 7)
    source, out = IN_PLACE[name](gray), IN_PLACE[name](canvas)
    assert peak_bytes(lambda: tarsier.gaussian_blur(source, out=out)) < 2000
    IN_PLACE[name](wanted)[...] = blurred(source).reshape(out.shape)
    assert np.array_equal(canvas, wanted)


@pytest.mark.parametrize("name", COPIED)
def test_other_views_are_refused_as_out(gray, name):
    out = COPIED[name](gray.copy())
    before = out.copy()
    with pytest.raises((ValueError, TypeError), match="^out "):
        tarsier.gaussian_blur(COPIED[name](gray), out=out)
    assert np.array_equal(out, before)


def test_channels_may_be_reversed_or_picked(scene):
    for view in scene[..., ::-1], scene[..., 1], np.dstack([scene, scene[..., 0]])[..., :3]:
        assert np.array_equal(tarsier.gaussian_blur(view), blurred(view))


def test_a_read_only_array_is_read_and_never_written(scene, gray):
    gray.flags.writeable = False
    before = gray.copy(), scene.copy()
    model = tarsier.train(scene, [(0, 0, 0), (320, 400, 1)])
    labels = np.broadcast_to(np.int32(0), gray.shape)
    for write in [lambda: tarsier.threshold(gray, out=gray),
                  lambda: tarsier.canny(gray, out=gray),
                  lambda: tarsier.classify(scene, model, out=gray),
                  lambda: tarsier.components(gray, labels=labels),
                  lambda: tarsier.convert(scene, out=gray),
                  lambda: tarsier.polygon_mask([(0, 0), (9, 0), (0, 9)], out=gray),
                  lambda: tarsier.insert_channel(gray, "red", out=scene),
                  lambda: tarsier.MotionDetector().update(gray.copy(), out=gray),
                  lambda: tarsier.draw_text(scene, "no", (0, 0), 255),
                  lambda: tarsier.draw_line(tarsier.Image(scene, "bgr"), (0, 0), (9, 9), 255),
                  lambda: tarsier.draw_box(tarsier.Image(gray, "nv12"), (0, 0, 9, 9), 255)]:
        with pytest.raises(ValueError, match="read-only"):
            write()
    corners = tarsier.corners(gray, limit=9)
    corners.flags.writeable = False
    assert not np.array_equal(tarsier.subpixel(gray, corners), corners)
    assert np.array_equal(gray, before[0]) and np.array_equal(scene, before[1])


@pytest.mark.parametrize("source, error, words", [
    (np.zeros((4, 4)), TypeError, "float64; it must be uint8"),
    (np.zeros((4, 4, 3), np.float32), TypeError, "float32; it must be uint8"),
    (np.zeros((4, 4, 2), np.uint8), ValueError, "wrapped in tarsier.Image"),
    (np.zeros(16, np.uint8), ValueError, r"shape \(16,\)"),
    (np.zeros((0, 4), np.uint8), ValueError, "size is 4x0"),
    (np.zeros((1, 65536), np.uint8), ValueError, "1 to 65535"),
    (np.zeros((4, 4), np.float32), ValueError, "f32"),
    ("photo.png", TypeError, "not str"), (None, TypeError, "not NoneType")])
def test_a_wrong_source_is_named(source, error, words):
    with pytest.raises(error, match=words):
        tarsier.gaussian_blur(source)


@pytest.mark.parametrize("keywords, error, words", [
    ({"side": 4}, ValueError, "side is 4"), ({"side": 5.0}, TypeError, "side must be a whole"),
    ({"side": 2 ** 32 + 5}, ValueError, "out of range"), ({"sigma": "1"}, TypeError, "sigma"),
    ({"size": 5}, TypeError, "unexpected keyword argument 'size'"),
    ({"border": "wrap"}, ValueError, "one of 'reflect', 'replicate'"),
    ({"context": 4}, TypeError, "context"), ({"out": [0]}, TypeError, "out must be an array"),
    ({"out": np.zeros((4, 5), np.uint8)}, ValueError, "5x4")])
def test_a_wrong_keyword_is_named(gray, keywords, error, words):
    with pytest.raises(error, match=words):
        tarsier.gaussian_blur(gray, **keywords)


def test_a_filter_refuses_to_overwrite_its_source(gray):
    with pytest.raises(ValueError, match="overlap"):
        tarsier.gaussian_blur(gray[1:], out=gray[:-1])


def test_numpy_scalars_bools_and_other_buffers_are_taken(gray):
    wanted = tarsier.threshold(gray, level=99, invert=True)
    assert np.array_equal(wanted, np.where(gray > 99, 0, 255))
    assert np.array_equal(tarsier.threshold(gray, level=np.uint8(99), invert=np.True_), wanted)
    assert np.array_equal(tarsier.components(gray <= 99), tarsier.components(wanted))
    buffer = memoryview(array.array("B", gray.tobytes())).cast("B", gray.shape)
    assert np.array_equal(tarsier.median(buffer), tarsier.median(gray))


def test_a_list_without_a_limit_is_whole():
    dots = np.zeros((300, 300), np.uint8)
    dots[::2, ::2] = 255
    assert len(tarsier.components(dots)) == len(tarsier.contours(dots)) == 150 * 150
    assert len(tarsier.components(dots, limit=20000)) == 20000
    assert len(tarsier.components(dots, limit=0)) == len(tarsier.contours(dots, limit=0)) == 0
    assert len(tarsier.minmax(dots, limit=None).max_locations) == 150 * 150


def test_nothing_to_find_or_measure(gray):
    black = np.zeros_like(gray)
    assert tarsier.corners(black)["x"].shape == tarsier.tags(black)["id"].shape == (0,)
    assert tarsier.chessboard(black).shape == tarsier.convex_hull([]).shape == (0, 2)
    assert tarsier.minmax(gray, mask=black) is tarsier.mean_deviation(gray, mask=black) is None
    assert np.isnan(tarsier.percentiles(gray, 50, mask=black))
    assert tarsier.fit([], [])[0] is None
    with pytest.raises(ValueError, match="views"):
        tarsier.calibrate([np.ones((54, 2))] * 3, (640, 480))


def test_tags_are_where_the_scene_has_them(gray):
    tags = tarsier.tags(gray, family="36h11")
    assert sorted(tags["id"]) == [0, 1] and set(tags["family"]) == {"36h11"}
    square = [(270.5, 184.5), (310.5, 184.5), (310.5, 224.5), (270.5, 224.5)]
    assert np.allclose(tags[tags["id"] == 0]["corners"][0], square, atol=0.3)
    printed = np.pad(tarsier.tag_cells("16h5", 7), 1, constant_values=255).repeat(9, 0).repeat(9, 1)
    assert tarsier.tags(printed, family=["16h5", "25h9"])["id"].tolist() == [7]


def test_lists_pass_from_one_operation_to_the_next(gray):
    corners = tarsier.corners(gray, limit=100, min_distance=10)
    moved = tarsier.flow(gray, np.roll(gray, (2, 3), (0, 1)), corners)
    found = moved["outcome"] == "found"
    motion, inliers = tarsier.fit(corners[found], moved[found], model="similarity")
    assert inliers.dtype == bool and inliers.sum() == motion.inliers > 30
    assert np.allclose(motion.matrix, [(1, 0, 3), (0, 1, 2), (0, 0, 1)], atol=0.1)
    assert np.abs(tarsier.warp_affine(gray, motion.matrix)[2:, 3:] / 1 - gray[:-2, :-3]).mean() < 1
    with pytest.raises(ValueError, match="one length"):
        tarsier.fit(corners, moved[1:])


@pytest.mark.parametrize("format", ["bgr", "bgra", "nv12", "nv21", "i420"])
def test_an_image_keeps_its_meaning_through_copies_views_and_filters(scene, format):
    image = tarsier.convert(scene, format, color_space="bt709_full")
    rgb = tarsier.convert(image, "rgb")
    assert np.abs(rgb / 1 - scene).mean() < 2 and image.shape == np.shape(image)
    for clone in image.copy(), copy.deepcopy(image), pickle.loads(pickle.dumps(image)):
        assert np.array_equal(tarsier.convert(clone, "rgb"), rgb)
        tarsier.draw_box(clone, (0, 0, 9, 9), "#ff0000")
        assert not np.array_equal(clone.array, image.array)
    view = image.view((10, 20, 111, 71))
    assert np.array_equal(tarsier.convert(view, "rgb"), rgb[20:71, 10:111])
    assert np.array_equal(tarsier.convert(view.copy(), "rgb"), rgb[20:71, 10:111])
    out = np.zeros_like(image.array)
    tarsier.orient(image, "flip_v", out=out)
    assert np.array_equal(out, tarsier.orient(image, "flip-v"))


def test_planes_that_cannot_be_viewed_are_copied_at_each_use(scene):
    packed = tarsier.convert(scene, "i420").array
    wide = np.zeros((720, 700), np.uint8)
    image = tarsier.Image(wide[:, :640], "i420")
    wide[:, :640] = packed
    assert np.array_equal(tarsier.convert(image, "i420"), packed)
    with pytest.raises(ValueError, match="read-only"):
        tarsier.draw_box(image, (0, 0, 9, 9), 255)


def test_convert_refuses_an_out_that_contradicts_it(scene):
    with pytest.raises(ValueError, match="out is rgb, not gray8"):
        tarsier.convert(scene, "gray8", out=np.zeros_like(scene))
    with pytest.raises(ValueError, match="colour space"):
        tarsier.convert(scene, color_space="Rec709", out=tarsier.convert(scene, "nv12"))


def test_the_valid_region_is_what_an_undefined_border_writes(gray):
    out = np.zeros_like(gray)
    tarsier.box_blur(gray | 1, width=5, border="undefined", out=out)
    assert tarsier.valid_region("box_blur", gray, width=5) == (2, 1, 638, 479)
    assert out[1:479, 2:638].all() and np.count_nonzero(out) == 636 * 478
    assert tarsier.valid_region("convolve", gray, weights=np.ones((3, 5))) == (2, 1, 638, 479)


def test_colours_have_several_spellings():
    for color in (255, 128, 0), "#FF8000", np.array([255, 128, 0, 255]):
        canvas = np.zeros((4, 4, 3), np.uint8)
        tarsier.draw_box(canvas, (1, 1, 3, 3), color, filled=True)
        assert canvas[1:3, 1:3].tolist() == [[[255, 128, 0]] * 2] * 2 and not canvas[0].any()
    assert tarsier.color_map_at(255, stops=[0, "#010203"]) == (1, 2, 3, 255)
    assert tarsier.color_map_at(3, map="palette") == tarsier.palette_color(3)
