"""The frames of the examples: a Raspberry Pi camera's through picamera2, or a file's."""

from collections.abc import Iterator

import tarsier


def from_picamera2() -> Iterator[tarsier.Image]:
    from picamera2 import Picamera2

    with Picamera2() as picam2:
        stream = {"size": (640, 480), "format": "YUV420"}
        picam2.configure(picam2.create_preview_configuration(stream))
        picam2.start()
        width, _ = picam2.camera_config["main"]["size"]
        while True:
            yield tarsier.Image(picam2.capture_array(), "YUV420", width=width)


def frames(path: str | None) -> Iterator[tarsier.Image]:
    if path is None:
        yield from from_picamera2()
    else:
        with tarsier.Camera(path) as camera:
            yield from camera
