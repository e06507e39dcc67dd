"""picamera2's own code shapes each buffer here, and its own tables give the order of the bytes."""

import numpy as np
import pytest

import tarsier

WIDTH, HEIGHT = 322, 242  # the second makes the U plane end in the middle of an array's row
RGB = ["RGB888", "BGR888", "XRGB8888", "XBGR8888"]
YUV = ["YUV420", "YVU420", "NV12", "NV21", "YUYV", "UYVY"]
MONO = ["R8", "R10", "R12", "R16"]

random = np.random.default_rng(1)


def noise(*shape):
    return random.integers(0, 256, shape, np.uint8)


@pytest.fixture(params=["make_array", "_make_array_shared"], ids=["capture_array", "MappedArray"])
def shaped(request, picamera2):
    """Lays rows out as a camera does, and gives picamera2's array of them."""
    def shape(format, stride, *planes):
        padded = [np.hstack([rows, noise(len(rows), step - rows.shape[1])])
                  for rows, step in planes]
        buffer = np.concatenate([plane.reshape(-1) for plane in padded])
        config = {"format": format, "size": (WIDTH, HEIGHT), "stride": stride}
        return getattr(picamera2.request.Helpers(None), request.param)(buffer, config)
    return shape


@pytest.mark.parametrize("padding", [0, 60])
@pytest.mark.parametrize("format", RGB)
def test_rgb(picamera2, shaped, format, padding):
    order = picamera2.request.Helpers(None)._get_pil_mode(format)
    rgb = noise(HEIGHT, WIDTH, 3)
    channels = dict(zip("RGBX", [*rgb.transpose(2, 0, 1), np.full_like(rgb[..., 0], 255)]))
    rows = np.dstack([channels[letter] for letter in order]).reshape(HEIGHT, -1)
    stride = rows.shape[1] + padding
    array = shaped(format, stride, (rows, stride))
    frame = tarsier.Image(array, format)
    assert np.array_equal(tarsier.convert(frame, "rgb"), rgb)
    tarsier.draw_box(frame, (0, 0, WIDTH, HEIGHT), (1, 2, 3), filled=True)
    assert (array == [dict(R=1, G=2, B=3, X=255)[letter] for letter in order]).all()


def yuv_array(shaped, format, padding, y, u, v):
    step = WIDTH + padding
    if format in ("YUYV", "UYVY"):
        samples = {"Y": [y[:, ::2], y[:, 1::2]], "U": [u], "V": [v]}
        rows = np.dstack([samples[letter].pop(0) for letter in format]).reshape(HEIGHT, -1)
        return shaped(format, 2 * step, (rows, 2 * step))
    first, second = (v, u) if format in ("YVU420", "NV21") else (u, v)
    if format.startswith("NV"):
        pairs = np.dstack([first, second]).reshape(-1, WIDTH)
        return shaped(format, step, (y, step), (pairs, step))
    return shaped(format, step, (y, step), (first, step // 2), (second, step // 2))


@pytest.mark.parametrize("padding", [0, 62])
@pytest.mark.parametrize("format", YUV)
def test_yuv(shaped, format, padding):
    chroma = HEIGHT if format in ("YUYV", "UYVY") else HEIGHT // 2, WIDTH // 2
    planes = noise(HEIGHT, WIDTH), noise(*chroma), noise(*chroma)
    array = yuv_array(shaped, format, padding, *planes)
    frame = tarsier.Image(array, format, width=WIDTH)
    assert frame.size == (WIDTH, HEIGHT)
    for channel, plane in zip("yuv", planes):
        assert np.array_equal(tarsier.extract_channel(frame, channel), plane)
    before = array.copy()
    tarsier.insert_channel(~planes[2], "v", out=frame)
    assert np.count_nonzero(array != before) == planes[2].size


@pytest.mark.parametrize("format", MONO)
def test_mono(shaped, format):
    levels = noise(HEIGHT, WIDTH) if format == "R8" else noise(HEIGHT, WIDTH).astype(np.uint16) * 4
    stride = levels[0].nbytes + 28
    frame = tarsier.Image(shaped(format, stride, (levels.view(np.uint8), stride)), format,
                          width=WIDTH)
    assert np.array_equal(tarsier.orient(frame, "upright"), levels)


def test_every_other_format_is_refused(picamera2):
    others = picamera2.formats.ALL_FORMATS - {*RGB, *YUV, *MONO}
    assert "YVYU" in others
    for format in others:
        with pytest.raises(ValueError, match="it must be one of"):
            tarsier.Image(noise(4, 4, 2), format)


def test_yuv420_has_the_full_range_of_a_preview(picamera2, scene):
    loader = picamera2.request.__loader__
    source = loader.get_data(f"{picamera2.__path__[0]}/picamera2.py").decode()
    assert "ColorSpace.Sycc()" in source.partition("def create_preview_configuration")[2][:400]
    yuv = tarsier.convert(scene, "YUV420").array
    assert np.array_equal(tarsier.convert(tarsier.Image(yuv, "YUV420"), "gray8"), yuv[:480])
    assert np.abs(tarsier.convert(tarsier.Image(yuv, "YUV420"), "rgb") / 1 - scene).mean() < 2
    assert tarsier.Image(yuv, "YUV420", color_space="Rec709").color_space == "bt709_limited"


@pytest.mark.parametrize("shape, format, keywords", [
    ((4, 4, 3), "XRGB8888", {}), ((4, 4, 4), "RGB888", {}), ((4, 4), "YUV420", {}),
    ((6, 4), "YUV420", {"width": 6}), ((6, 4), "YUV420", {"height": 6}), ((6, 5), "YUV420", {}),
    ((4, 5, 2), "YUYV", {}), ((6, 4), "YUV420", {"width": 0}),
    ((23,), "YUV420", {"width": 4, "height": 4}), ((7,), "nv12", {"width": 4, "height": 4})])
def test_an_array_that_does_not_fit_is_refused(shape, format, keywords):
    with pytest.raises(ValueError):
        tarsier.Image(noise(*shape), format, **keywords)
