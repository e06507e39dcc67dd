"""Makes the calls that record_catalog.c recorded, and compares the results with C's.

An operation that makes an image from images, or finds a list in one, needs nothing here.
"""

import json
import os
from pathlib import Path

import numpy as np

import tarsier
from tarsier._layouts import dtype_of
from tarsier._native import ENUMS
from tarsier._records import Record

FOLDER = Path(os.environ.get("TARSIER_TEST_CALLS")
              or Path(__file__).resolve().parents[2] / "build/host/tests/python")
RECORDS = json.loads((FOLDER / "calls.json").read_text())
DATA = (FOLDER / "calls.bin").read_bytes()

SIZE = WIDTH, HEIGHT = 131, 97
PLAIN = {"gray8", "gray16", "s16", "s32", "f32", "rgb", "rgba"}
CHOICES = {name: value
           for enum in ("tag_family", "flow_outcome", "view_verdict", "lens_model", "direction")
           for name, value in ENUMS[enum].items()}
INK = (255, 160, 32, 224)


def image_of(described):
    image = tarsier.Image.allocate((described["width"], described["height"]), described["format"])
    image.array.flat = np.frombuffer(DATA[slice(*described["bytes"])], image.array.dtype)
    return image.array if image.format in PLAIN else image


def items_of(span, c_type):
    return np.frombuffer(DATA[slice(*span)], dtype_of(c_type))


def assert_same(got, wanted):
    """Of any result and C's image or items."""
    if isinstance(got, list):
        assert len(got) == len(wanted)
        for pair in zip(got, wanted):
            assert_same(*pair)
    elif isinstance(wanted, tarsier.Image):
        assert (got.format, got.size) == (wanted.format, wanted.size)
        assert_same(got.array, wanted.array)
    elif wanted.dtype.names:
        assert (got.__slots__ if isinstance(got, Record) else got.dtype.names) == wanted.dtype.names
        for name in wanted.dtype.names:
            assert_same(got[name], wanted[name])
    else:
        got = np.asarray(got)
        if got.dtype.kind == "U":
            got = np.vectorize(CHOICES.get, otypes=[int])(got)
        assert got.shape == wanted.shape
        assert np.array_equal(got, wanted, equal_nan=True)


def call_plainly(function, *args, **keywords):
    return function(*args, **keywords)


class Case:
    """One recorded call. All calls to the package go through `call`."""

    def __init__(self, record, call=call_plainly):
        self.record, self.call, self.name = record, call, record["operation"]
        self.inputs, self.outputs = record["inputs"], record["outputs"]
        self.params = record["params"]

    def keywords(self, index=0):
        """Only what differs from C's defaults, so that Python's are tested too."""
        if index >= len(self.params):
            return {}
        values, defaults = self.params[index], self.record["defaults"][index]
        stem = {name: name.replace("[", ".").partition(".")[0] for name in values}
        changed = {stem[name] for name in values if values[name] != defaults[name]}
        grouped = {each: [values[name] for name in sorted(values) if stem[name] == each]
                   if each in ("low", "high") else [values[n] for n in values if stem[n] == each]
                   for each in changed}
        return {name: group if len(group) > 1 else group[0] for name, group in grouped.items()}

    def images(self):
        return {name: image_of(each) for name, each in self.inputs.items() if type(each) is dict}

    def image(self, name):
        return image_of(self.inputs[name])

    def given(self, name, c_type):
        return items_of(self.inputs[name], c_type) if name in self.inputs else None

    def one(self, name, c_type):
        return self.given(name, c_type)[0] if name in self.inputs else None

    def wanted(self, name, c_type):
        return items_of(self.outputs[name], c_type)

    def lens(self):
        item = items_of(self.record["lens"], "lens")[0]
        fields = {name: item[name] for name in item.dtype.names}
        return tarsier.Lens(**{**fields, "model": ["pinhole", "fisheye"][item["model"]]})

    def pinhole(self, lens, zoom=1):
        return tarsier.Pinhole(width=lens.width, height=lens.height, fx=lens.fx * zoom,
                               fy=lens.fy * zoom, cx=lens.cx, cy=lens.cy, rotation=np.eye(3))

    def run(self, *args, without=(), **more):
        """Calls the operation with these arguments, its keywords and its mask."""
        keywords = {name: value for name, value in self.keywords().items() if name not in without}
        if "mask" in self.inputs and self.name != "masked_copy":
            keywords["mask"] = self.image("mask")
        return self.call(getattr(tarsier, self.name), *args, **{**keywords, **more})

    def check_image(self, *args, makes=None, **more):
        """Into `out`, and into a new image if that has the format which the call `makes`."""
        (name, described), = self.outputs.items()
        wanted = image_of(described)
        out = self.image(name) if name in self.inputs else image_of(described)
        if name not in self.inputs:
            np.asarray(out)[...] = 0
        assert self.run(*args, out=out, **more) is out
        assert_same(out, wanted)
        if name not in self.inputs and makes in (None, described["format"]):
            made = self.run(*args, **more)
            assert type(made) is type(wanted) and np.asarray(made).dtype == np.asarray(wanted).dtype
            assert_same(made, wanted)

    def output_size(self):
        return self.outputs["destination"]["width"], self.outputs["destination"]["height"]

    def check_model(self, model):
        assert model.encode() == DATA[slice(*self.record["model"])]

    def model(self):
        return tarsier.model_decode(DATA[slice(*self.record["model"])])

    def places(self):
        return items_of(self.record["map"], "position").reshape(HEIGHT, WIDTH, 2)

    def check_map(self, made):
        assert made.size == SIZE
        places = [[made.at(x, y) for x in range(0, WIDTH, 5)] for y in range(0, HEIGHT, 6)]
        assert_same(np.array(places), self.places()[::6, ::5])


REPLAYS = {}


def replays(*names):
    def register(function):
        REPLAYS.update(dict.fromkeys(names or [function.__name__], function))
        return function
    return register


def replay(case):
    REPLAYS.get(case.name, transform)(case)


def transform(case):
    sources = [image for name, image in case.images().items()
               if name not in case.outputs and (name != "mask" or case.name == "masked_copy")]
    case.check_image(*sources, makes="rgb" if case.name.startswith("color_") else None)


LISTS = {"corners": "corner", "fast": "corner", "hough_lines": "line", "hough_circles": "circle",
         "hough_segments": "segment", "components": "blob", "tags": "tag"}


@replays(*LISTS)
def find(case):
    source, *_ = case.images().values()
    more = {name: case.image(name) for name in ("dx", "dy") if name in case.inputs}
    if "labels" in case.outputs:
        more["labels"] = np.zeros((HEIGHT, WIDTH), np.int32)
    if "families" in case.keywords():
        bits = case.keywords()["families"]
        more["family"] = [name for name, bit in ENUMS["tag_family"].items() if bits >> bit & 1]
    (name, limit), = [each for each in case.inputs.items() if type(each[1]) is int]
    found = case.run(source, limit=limit, without=["families"], **more)
    assert_same(found, case.wanted(name, LISTS[case.name]))
    if "labels" in more:
        assert_same(more["labels"], image_of(case.outputs["labels"]))


@replays("convert", "demosaic")
def convert(case):
    case.check_image(case.image("source"), case.outputs["destination"]["format"])


@replays("extract_channel", "orient")
def with_choice(case):
    (name, choice), = case.params[0].items()
    case.check_image(case.image("source"), choice, without=[name])


@replays()
def insert_channel(case):
    out = case.image("destination")
    case.run(case.image("source"), out=out, channel=case.params[0]["channel"])
    assert_same(out, image_of(case.outputs["destination"]))


@replays()
def look_up(case):
    case.check_image(case.image("source"), case.given("table", "uint8_t"))


@replays()
def convolve(case):
    weights = {name: case.given(name, "float") for name in case.inputs if "weights" in name}
    if "weights" in weights:
        weights["weights"] = weights["weights"].reshape(case.params[0]["height"], -1)
    case.check_image(case.image("source"), without=["width", "height"], **weights)


@replays()
def sobel(case):
    wanted = [image_of(case.outputs[name]) for name in ("dx", "dy")]
    assert_same(list(case.run(case.image("source"))), wanted)
    out = tuple(map(np.zeros_like, wanted))
    case.run(case.image("source"), out=out)
    assert_same(list(out), wanted)


@replays()
def otsu(case):
    mask, level = case.run(case.image("source"))
    assert_same(mask, image_of(case.outputs["destination"]))
    assert [level] == case.wanted("level", "int32_t")


@replays()
def auto_range_update(case):
    chosen = case.run(case.call(tarsier.auto_range_create), case.image("channels"))
    assert_same(chosen, case.wanted("range", "double"))


@replays()
def classify(case):
    case.check_image(case.image("source"), case.model())


@replays()
def train(case):
    case.check_model(case.run(case.image("source"), case.given("samples", "sample")))


@replays()
def train_from_labels(case):
    case.check_model(case.run(case.image("source"), case.image("labels")))


@replays()
def model_create(case):
    case.check_model(case.run(case.given("classes", "class")))
    case.check_model(case.run(case.model().classes))


@replays()
def model_decode(case):
    case.check_model(case.call(tarsier.model_decode, tarsier.model_encode(case.model())))


@replays()
def color_map(case):
    stops = case.given("stops", "color")[:case.params[0]["stop_count"]]
    case.check_image(case.image("source"), stops=stops, without=["stop_count"], makes="rgb")


@replays("draw_box", "draw_circle", "draw_line", "draw_points", "draw_polygon", "draw_polyline",
         "draw_text")
def draw(case):
    if case.name == "draw_text":
        text = "Tarsier 42\nqjy 36.6\N{DEGREE SIGN}"
        width, height = case.call(tarsier.measure_text, text, **case.keywords())
        places = [text, ((WIDTH - width) / 2, (HEIGHT - height) / 2)]
    else:
        places = {"draw_box": [(WIDTH // 5, -1, WIDTH // 2, HEIGHT * 2 // 3)],
                  "draw_circle": [(WIDTH / 3, HEIGHT / 7), HEIGHT / 5],
                  "draw_line": [(-3.5, 2), (WIDTH - 2.25, HEIGHT)],
                  }.get(case.name) or [case.given("points", "position")]
    image = case.image("image")
    case.run(image, *places, INK)
    assert_same(image, image_of(case.outputs["image"]))


@replays()
def subpixel(case):
    moved = case.run(case.image("source"), case.given("starts", "corner"))
    assert_same(moved, case.wanted("corners", "corner"))


@replays()
def chessboard(case):
    assert_same(case.run(case.image("source")), case.wanted("corners", "position"))
    if "info" in case.outputs:
        _, info = tarsier.chessboard_details(case.image("source"), **case.keywords())
        assert_same(info, case.wanted("info", "chessboard_info")[0])


@replays()
def find_page(case):
    assert_same(case.run(case.image("source")), case.wanted("page", "page")[0])


@replays()
def calibrate(case):
    calibration, views = case.run(case.given("corners", "position"), (640, 480))
    assert_same(calibration, case.wanted("calibration", "calibration")[0])
    if "views" in case.outputs:
        assert_same(views, case.wanted("views", "calibration_view"))


@replays()
def view_picker_update(case):
    picker = case.call(tarsier.view_picker_create, (640, 480), **case.keywords())
    wanted = case.wanted("progress", "picker_progress")
    views = case.given("corners", "position").reshape(len(wanted), -1, 2)
    progress = [case.call(tarsier.view_picker_update, picker, corners, 1, second * 10 ** 9)
                for second, corners in enumerate(views)]
    assert_same(progress, wanted)
    assert picker.corners.shape == (progress[-1].views * len(views[0]), 2)


def check_robust(case, result, inliers, c_type):
    wanted = case.wanted("result", c_type)[0]
    assert_same(inliers, case.wanted("inliers", "bool"))
    if wanted["inliers"]:
        assert_same(result, wanted)
    else:
        assert result is None


@replays()
def fit(case):
    lens = tarsier.Lens(fx=500, fy=500, cx=320, cy=240) if "lens" in case.inputs else None
    found = case.run(case.given("from", "position"), case.given("to", "position"), lens=lens)
    check_robust(case, *found, "fit_result")


@replays()
def find_pose(case):
    found = case.run(tarsier.Lens(fx=500, fy=500, cx=320, cy=240), case.given("points", "vector3"),
                     case.given("pixels", "position"))
    check_robust(case, *found, "pose_result")


@replays()
def tag_pose(case):
    lens = tarsier.Lens(width=640, height=480, model=case.params[1]["model"], fx=400, fy=400,
                        cx=319.5, cy=239.5, distortion=[-0.1, 0.02])
    poses = case.run(lens, tarsier.Tag(corners=case.one("tag", "tag")["corners"]))
    assert_same(poses, case.wanted("result", "tag_pose_result")[0])


@replays()
def homography_from_quad(case):
    matrix = case.run([(31.5, 12), (270, 40.25), (301, 222), (4, 199)],
                      [(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
    assert_same(matrix, case.wanted("homography", "double").reshape(3, 3))


@replays()
def map_create(case):
    case.check_map(case.run(case.image("x"), case.image("y"), SIZE))


@replays()
def map_from_lens(case):
    case.check_map(case.run(case.lens(), case.pinhole(case.lens())))


@replays()
def remap(case):
    view, places = case.params[1], case.places()
    made = (tarsier.Map(places[..., 0], places[..., 1], SIZE) if view["is_turned"]
            else tarsier.map_from_lens(case.lens(), case.pinhole(case.lens(), view["zoom"])))
    case.check_image(case.image("source"), made)


@replays()
def resize(case):
    case.check_image(case.image("source"), case.output_size())


@replays("warp_affine", "warp_perspective")
def warp(case):
    name, rows = ("matrix", 2) if case.name == "warp_affine" else ("homography", 3)
    matrix = case.given(name, "double").reshape(3, 3)[:rows]
    case.check_image(case.image("source"), matrix, case.output_size())


@replays()
def polygon_mask(case):
    case.check_image(case.given("vertices", "point"), SIZE)


@replays()
def pyramid_build(case):
    pyramid = case.run(case.call(tarsier.pyramid_create, SIZE, **case.params[1]),
                       case.image("source"))
    wanted = [image_of(level) for level in case.record["pyramid"]]
    assert_same([case.call(pyramid.level, i) for i in range(len(wanted))], wanted)


@replays()
def pinhole_from_lens(case):
    assert_same(case.run(case.lens()), case.wanted("pinhole", "pinhole")[0])


@replays()
def lens_scale(case):
    scaled = case.call(tarsier.lens_scale, case.lens(), ((WIDTH + 1) // 2, (HEIGHT + 1) // 2))
    case.call(tarsier.lens_check, scaled)
    assert_same(case.pinhole(scaled), case.wanted("scaled", "pinhole")[0])


# The catalogue asks for these two as floats, and Python gives doubles.
@replays()
def project(case):
    pixels = case.run(case.lens(), case.given("points", "vector3"), pose=case.one("pose", "pose"))
    assert_same(pixels.astype(np.float32), case.wanted("pixels", "position"))


@replays()
def undistort_points(case):
    pixels = case.run(case.lens(), case.given("pixels", "position"),
                      pinhole=case.one("pinhole", "pinhole"))
    assert_same(pixels.astype(np.float32), case.wanted("undistorted", "position"))


@replays()
def unproject(case):
    rays = case.run(case.lens(), case.given("pixels", "position"))
    assert_same(rays, case.wanted("rays", "vector3"))


@replays()
def contours(case):
    wanted, points = case.wanted("contours", "contour"), case.wanted("points", "point")
    found = case.run(case.image("source"), limit=case.inputs["contours"])
    for name in ("parent", "depth", "area", "box"):
        assert_same(found[name], wanted[name])
    assert_same(list(found["points"]), [points[first:first + count]
                                        for first, count in wanted[["first", "count"]].tolist()])


SHAPES = {"convex_hull": "position", "simplify": "position", "enclosing_box": "rotated_box",
          "enclosing_circle": "disc", "measure_shape": "shape_measures"}


@replays(*SHAPES)
def shape(case):
    name, = case.outputs
    wanted = case.wanted(name, SHAPES[case.name])
    result = case.run(case.given("points", "position"))
    assert_same(result, wanted[0] if wanted.dtype.names else wanted)


@replays()
def histogram(case):
    wanted = case.wanted("counts", "uint32_t")
    assert_same(case.run(case.image("source"), len(wanted)), wanted)


@replays()
def mean_deviation(case):
    assert_same(case.run(case.image("source")), case.wanted("distribution", "distribution")[0])


@replays()
def percentiles(case):
    levels = case.run(case.image("source"), case.given("percents", "double"))
    assert_same(levels, case.wanted("levels", "double"))


@replays()
def minmax(case):
    found = case.run(case.image("source"), limit=case.inputs.get("of_min", 0))
    assert_same(found[:2], case.wanted("extremes", "double"))
    if "of_min" in case.outputs:
        assert_same(found.min_locations, case.wanted("of_min", "point"))
        assert_same(found.max_locations, case.wanted("of_max", "point"))
        totals = DATA[slice(*case.outputs["totals"])]  # two of the recording machine's size_t
        assert_same((found.min_count, found.max_count),
                    np.frombuffer(totals, f"u{len(totals) // 2}"))


@replays()
def flow(case):
    pyramids = [tarsier.Pyramid(SIZE, case.params[2]["built_levels"]).build(frame)
                for frame in case.images().values()]
    found = case.run(*pyramids, case.given("points", "position"),
                     guesses=case.given("guesses", "position"))
    assert_same(found, case.wanted("results", "flow_result"))


@replays()
def tracker_update(case):
    tracker = case.call(tarsier.tracker_create, **case.params[2])
    more = {"flow": case.keywords(1), "fit": {} if "fit" in case.inputs else None}
    for id in case.run(tracker, case.image("frame"), **more)["id"][:case.params[3]["dropped"]]:
        case.call(tarsier.tracker_drop, tracker, id)
    if "guesses" in case.inputs:
        case.call(tarsier.tracker_guess, tracker, case.given("guesses", "track"))
    assert_same(case.run(tracker, case.image("next_frame"), **more), case.wanted("tracks", "track"))


@replays()
def blob_tracker_update(case):
    tracker = case.call(tarsier.blob_tracker_create, 24)
    for frame in range(8):
        i = np.arange(24 - max(0, frame - 5))
        x, y = i * 37 % 200 + frame * (i % 7 - 3), i * 53 % 150 + frame * (i % 3)
        tracks = case.run(tracker, np.stack([x, y, x + 40 - i, y + 60 - 2 * i + frame % 2], -1))
    assert_same(tracks, case.wanted("tracks", "blob_track"))


@replays()
def line_counter_update(case):
    counter = case.call(tarsier.line_counter_create, (90, 20), (110, 200))
    for frame in range(3):
        found = case.run(counter, [{"id": i + 1, "x": 100 + (frame - 1) * (i % 7 - 3) * 15,
                                    "y": 10 * i + frame} for i in range(24)])
    assert_same(found, case.wanted("crossings", "crossing"))
    assert counter.totals.left + counter.totals.right >= len(found) > 0
    case.call(tarsier.line_counter_reset, counter)
    assert counter.totals == tarsier.CrossingTotals(is_upright=True)


@replays()
def motion_detector_update(case):
    detector, frame = case.call(tarsier.motion_detector_create), case.image("frame")
    mask = case.run(detector, frame)
    if case.params[1]["restarts"]:
        mask = case.run(detector, frame[::-1])
    assert_same(mask, image_of(case.outputs["foreground"]))
