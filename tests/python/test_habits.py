"""What people write out of habit from Python, NumPy and cv2 works, or is refused clearly."""

import numpy as np
import pytest

import tarsier

LENS = tarsier.Lens(width=640, height=480, fx=500, fy=500, cx=320, cy=240)


@pytest.fixture(scope="module")
def views():
    """A board of 6 by 4 corners, tilted in six ways."""
    x, y = np.meshgrid(np.arange(6) - 2.5, np.arange(4) - 1.5)
    tilts = [(0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5), (0.4, 0.4), (-0.4, 0.4)]
    boards = [(x * np.cos(a) - y * np.sin(a) * np.sin(b), y * np.cos(b),
               6.5 + x * np.sin(a) + y * np.cos(a) * np.sin(b)) for a, b in tilts]
    return [tarsier.project(LENS, np.stack(board, axis=-1)) for board in boards]


def test_calibrate_passes_over_pictures_without_a_board(views):
    none = tarsier.chessboard(np.zeros((48, 64), np.uint8))
    calibration, each = tarsier.calibrate([none, *views[:2], [], *views[2:]], (640, 480),
                                          columns=6, rows=4)
    assert calibration.lens.fx == pytest.approx(500, abs=0.1)
    assert np.flatnonzero(~each["is_used"]).tolist() == [0, 3]
    assert np.flatnonzero(np.isinf(each["rms"])).tolist() == [0, 3]
    for same in np.array(views), np.concatenate(views), [view[:, None] for view in views]:
        assert tarsier.calibrate(same, (640, 480), columns=6, rows=4)[0] == calibration


def test_calibrate_refuses_another_board_or_a_shape_for_a_size(views):
    with pytest.raises(ValueError, match="view 0 has 24 corners, but columns=9 and rows=6"):
        tarsier.calibrate(views * 3, (640, 480))
    with pytest.raises(ValueError, match=r"outside 480x640; size must be \(width, height\)"):
        tarsier.calibrate(views, (480, 640), columns=6, rows=4)


def test_tag_pose_takes_just_one_tag(gray):
    tags = tarsier.tags(gray)
    assert tarsier.tag_pose(LENS, tags[:1]) == tarsier.tag_pose(LENS, tags[0]) is not None
    for several in tags[:0], tags[[0, 0]]:
        with pytest.raises(ValueError, match="one item"):
            tarsier.tag_pose(LENS, several)


def test_results_may_be_filtered_by_a_comprehension(gray):
    blobs = tarsier.components(gray > 128, limit=9)
    picked = [blob for blob in blobs if blob["area"] > 0]
    assert len(picked) > 2
    assert np.array_equal(tarsier.BlobTracker().update(picked), tarsier.BlobTracker().update(blobs))
    assert np.array_equal(tarsier.convex_hull(picked), tarsier.convex_hull(blobs))
    corners = tarsier.corners(gray, limit=9)
    assert np.array_equal(tarsier.subpixel(gray, list(corners)), tarsier.subpixel(gray, corners))


def test_a_contour_is_a_list_of_points(gray):
    contour = tarsier.contours(gray > 128)[0]
    assert tarsier.measure_shape(contour) == tarsier.measure_shape(contour["points"])


def test_a_statistic_is_a_level():
    frame = np.arange(30000, 30100, dtype=np.uint16).reshape(10, 10)
    for level in tarsier.percentiles(frame, 90), tarsier.minmax(frame).max - 5, np.float32(30050.9):
        assert np.array_equal(tarsier.threshold(frame, level=level) > 0, frame > level)


def test_a_transposed_matrix_is_refused(gray):
    with pytest.raises(ValueError, match=r"shape \(3, 2\)"):
        tarsier.warp_affine(gray, np.eye(3)[:, :2])


@pytest.mark.parametrize("columns", [slice(None), slice(0, 32)])
def test_an_image_of_an_image_shares_its_pixels(columns):
    array = np.zeros((72, 64), np.uint8)
    padded = tarsier.Image(array[:, columns], "YUV420", width=30)
    image = tarsier.Image(padded, color_space="Rec709")
    array[...] = 235
    assert image.color_space == "bt709_limited" and tarsier.convert(image, "gray8").min() == 255


def test_a_frame_may_be_bytes():
    data = bytes(range(24))
    assert tarsier.Image(data, "nv12", width=4, height=4).luma()[3, 3] == 15
    with pytest.raises(ValueError, match="4x4 pixels of nv12 are 24 bytes, not 10"):
        tarsier.Image(data[:10], "nv12", width=4, height=4)


def test_a_recording_stays_in_the_directory_where_it_began(gray, tmp_path, monkeypatch):
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path)
    for count in 1, 2:  # a new file, and one that replaces it
        with tarsier.Video("clip.y4m") as video:
            monkeypatch.chdir("other")
            for _ in range(count):
                video.write(gray)
        monkeypatch.chdir(tmp_path)
        assert len(list(tarsier.Camera("clip.y4m"))) == count


def test_a_dash_is_standard_output(gray, capfdbinary):
    with tarsier.Video("-") as video:
        video.write(gray)
    assert capfdbinary.readouterr().out.startswith(b"YUV4MPEG2 W640 H480")


def test_what_the_machine_offers_is_a_list():
    assert tarsier.cameras()[-1].name == "scene" and len(tarsier.devices("scalar")) == 1


def test_an_error_names_functions_as_python_has_them():
    with pytest.raises(ValueError, match="; lens_scale"):
        tarsier.map_from_lens(tarsier.Lens(fx=500, fy=500))


@pytest.mark.parametrize("call, words", [
    (lambda gray: tarsier.gaussian_blur(gray, out=gray[:9]), "^out has the size 640x9"),
    (lambda gray: tarsier.gaussian_blur(gray, out=gray), "^out overlaps the source"),
    (lambda gray: tarsier.tags(None), "^source is None"),
    (lambda gray: tarsier.tags(np.dstack([gray] * 3)), r"must be gray8; convert\(\) gives"),
    (lambda gray: tarsier.tags(gray.astype("u2")), r"stretch\(\) brings it to 8 bits"),
    (lambda gray: tarsier.convert(gray.astype("u2"), "gray8"), r"stretch\(\) brings it"),
    (lambda gray: tarsier.Camera(0), '"camera:0" or "/dev/video0"'),
    (lambda gray: tarsier.image_encode(gray, quality=0), "quality is 0; it must be 1 to 100"),
    (lambda gray: tarsier.image_encode(gray, "png", quality=9), "only for a JPEG")])
def test_errors_are_in_pythons_terms_and_say_what_to_do(gray, call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call(gray)


def test_all_families_as_for_the_command(gray):
    gray[:80, :80] = np.kron(np.pad(tarsier.tag_cells("16h5", 3), 1, constant_values=255),
                             np.ones((10, 10)))
    assert set(tarsier.tags(gray, family="all")["family"]) == {"16h5", "36h11"}


def test_the_quality_of_a_jpeg(scene, tmp_path):
    files = [tarsier.image_encode(scene, "jpg", quality=each) for each in (20, 60, 95)]
    errors = [tarsier.absdiff(tarsier.image_decode(each), scene).mean() for each in files]
    assert len(files[0]) < len(files[1]) < len(files[2]) and errors[0] > errors[1] > errors[2]
    tarsier.image_save(tmp_path / "a.JPG", scene, quality=20)
    assert files[0] == (tmp_path / "a.JPG").read_bytes() and files[2] == tarsier.image_encode(scene)
