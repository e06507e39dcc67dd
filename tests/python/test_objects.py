"""Contexts, files, cameras, video and the other objects."""

import gc
import pickle
import time

import numpy as np
import pytest

import tarsier


def test_every_context_gives_the_same_bits(gray):
    with tarsier.Context(backend="scalar", threads=3) as context:
        assert (context.backend, context.threads) == ("scalar", 3)
        assert context.device in [each.name for each in tarsier.devices("scalar")]
        assert context.scratch_bytes == 0 and context.supports("harris")
        assert np.array_equal(tarsier.harris(gray, context=context), tarsier.harris(gray))
        assert context.scratch_bytes > 0


def test_a_context_is_refused_where_it_would_be_ignored():
    with pytest.raises(TypeError, match="context"):
        tarsier.Camera("scene", context=tarsier.default_context())


def test_a_missing_device_is_an_error():
    with pytest.raises(tarsier.Error, match="video999"):
        tarsier.Camera("/dev/video999")
    with pytest.raises(tarsier.Error):
        tarsier.DeviceImage((4, 4), "gray8", context=tarsier.default_context())


@pytest.mark.opencl
def test_device_images(opencl, gray):
    on_device = tarsier.upload(gray, context=opencl)
    dx, _ = tarsier.sobel(on_device)
    assert np.array_equal(tarsier.download(dx), tarsier.sobel(gray)[0])
    with pytest.raises(tarsier.Error):
        tarsier.integral(gray, context=opencl)
    with pytest.raises(ValueError, match="device image"):
        tarsier.sobel(on_device, context=tarsier.default_context())
    with pytest.raises(TypeError, match="download"):
        np.asarray(dx)
    dx.close()
    with pytest.raises(ValueError, match="the device image is closed"):
        tarsier.download(dx)
    opencl.close()
    with pytest.raises(ValueError, match="the context is closed"):
        tarsier.download(on_device)


@pytest.mark.opencl
def test_a_detector_on_opencl_gives_its_background(opencl, gray):
    for frame, options in (gray, {"context": opencl}), (tarsier.upload(gray, context=opencl), {}):
        detector = tarsier.MotionDetector()
        detector.update(frame, **options)
        assert np.array_equal(detector.background, gray)
    assert np.array_equal(tarsier.download(tarsier.resize(frame, (9, 7))),
                          tarsier.resize(gray, (9, 7)))


def test_pictures_pass_through_files_and_bytes(scene, tmp_path):
    path = tmp_path / "caf\N{LATIN SMALL LETTER E WITH ACUTE} 100%s.png"
    tarsier.image_save(path, tarsier.convert(scene, "bgr"))
    assert np.array_equal(tarsier.image_load(path), scene)
    assert tarsier.image_encode(scene, "png") == path.read_bytes()
    assert np.abs(tarsier.image_decode(tarsier.image_encode(scene)) / 1 - scene).mean() < 3
    noise = np.random.default_rng(1).integers(0, 256, (33, 1, 4), np.uint8)
    for kind in "png", "npy":
        assert np.array_equal(tarsier.image_decode(tarsier.image_encode(noise, kind)), noise)


def test_files_raise_os_errors(gray, tmp_path):
    for read in tarsier.image_load, tarsier.lens_load, tarsier.model_load, tarsier.Camera:
        with pytest.raises(FileNotFoundError, match="absent.png"):
            read(tmp_path / "absent.png")
    for decode in tarsier.image_decode, tarsier.lens_decode, tarsier.model_decode:
        with pytest.raises(OSError):
            decode(b"\x89PNG, and no more")
    for write in lambda path: tarsier.image_save(path, gray), tarsier.Video:
        with pytest.raises(OSError, match="xyz"):
            write(tmp_path / "picture.xyz")
    with pytest.raises(ValueError, match="null"):
        tarsier.image_save(f"{tmp_path}/a.png\0.png", gray)
    assert not list(tmp_path.iterdir())


def test_lenses_and_models_pass_through_files_and_pickles(scene, tmp_path):
    lens = tarsier.Lens(width=640, height=480, fx=500, fy=510, cx=320, cy=240,
                        distortion=[-0.2, 0.05, 0, 0, 0])
    tarsier.lens_save(tmp_path / "lens.yaml", lens, tarsier.LensDetails(name="left"))
    loaded = tarsier.lens_load(tmp_path / "lens.yaml")
    assert (loaded.fy, loaded.model, loaded.distortion[1]) == (510, "pinhole", 0.05)
    assert pickle.loads(pickle.dumps(loaded)) == loaded != tarsier.Lens()
    assert eval(repr(loaded), vars(tarsier)) == loaded
    assert tarsier.lens_details(tmp_path / "lens.yaml").name == "left"
    assert tarsier.lens_load(tmp_path / "lens.yaml", (320, 240)).fx == 250
    assert tarsier.map_from_lens(lens).size == (640, 480)

    model = tarsier.train(scene, [(0, 0, 0), (320, 400, 1)])
    assert model.classes[1].mean.tolist() == scene[400, 320].tolist()
    model.save(tmp_path / "model")
    assert tarsier.model_load(tmp_path / "model").checksum == model.checksum
    assert pickle.loads(pickle.dumps(model)).checksum == model.checksum


def test_what_objects_lend_is_a_copy(gray):
    tracker, detector = tarsier.Tracker(), tarsier.MotionDetector()
    assert tracker.pyramid is tracker.motion is detector.background is None
    tracker.update(gray, fit={"model": "similarity"})
    tracker.update(np.roll(gray, 2, 1), fit={"model": "similarity"})
    detector.update(gray)
    lent = tracker.pyramid, tracker.motion, detector.background
    tracker.close()
    detector.close()
    assert np.array_equal(lent[0].level(1), tarsier.pyramid_down(np.roll(gray, 2, 1)))
    assert lent[1].matrix[0, 2] == pytest.approx(2, abs=0.1) and np.array_equal(lent[2], gray)


def test_a_camera_gives_frames_that_outlive_it():
    assert "scene" in [each.name for each in tarsier.cameras()]
    with tarsier.Camera("scene", size=(320, 240)) as camera:
        assert (camera.kind, camera.mode.width, camera.mode.format) == ("scene", 320, "rgb")
        frames = [frame for frame, _ in zip(camera, range(3))]
        camera.adjust(flip="h")
        mirrored = camera.read()
    del camera
    gc.collect()
    assert [frame.sequence for frame in frames] == [0, 1, 2]
    assert pickle.loads(pickle.dumps(frames[2])).timestamp_ns == frames[2].timestamp_ns > 0
    for frame, pixels in (frames[1], frames[1].array), (mirrored, mirrored.array[:, ::-1]):
        x, y = tarsier.scene_locate("red_ball", frame.size, frame.sequence)
        assert pixels[round(y), round(x)].tolist() == [225, 35, 45]


def test_a_live_frame_has_its_time_and_a_wait_can_time_out():
    start = time.monotonic_ns()
    with tarsier.Camera("scene", size=(32, 24), fps=0.01) as camera:
        assert start <= camera.read().timestamp_ns <= time.monotonic_ns()
        with pytest.raises(TimeoutError):
            camera.read(timeout=0.01)


def frames_in(path):
    with tarsier.Camera(path) as camera:
        return [tarsier.convert(frame, "gray8") for frame in camera]


@pytest.mark.parametrize("name", ["clip.y4m", "clip.mp4"])
def test_a_video_reads_back(gray, tmp_path, name):
    small = gray[::4, ::4]
    with tarsier.Video(tmp_path / name) as video:
        video.write(small)
        video.write(~small, timestamp_ns=10 ** 8)
    first, second = frames_in(tmp_path / name)
    assert np.abs(first / 1 - small).mean() < 5 and np.abs(second / 1 - ~small).mean() < 5


def test_a_recording_is_never_lost(gray, tmp_path):
    path = tmp_path / "clip.y4m"
    tarsier.Video(path).write(gray)
    assert len(frames_in(path)) == 1

    tarsier.Video(path).close()
    with pytest.warns(UserWarning, match="clip.partial.y4m"), pytest.raises(ZeroDivisionError):
        with tarsier.Video(path) as video:
            video.write(gray)
            video.write(gray)
            1 / 0
    assert (len(frames_in(path)), len(frames_in(tmp_path / "clip.partial.y4m"))) == (1, 2)

    with pytest.raises(KeyboardInterrupt), tarsier.Video(path) as video:
        for _ in range(3):
            video.write(gray)
        raise KeyboardInterrupt
    assert len(frames_in(path)) == 3
