import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import tarsier

ROOT = Path(__file__).resolve().parents[2]
PICAMERA2 = "0.3.38"


def lacks(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"this needs {what}")


@pytest.fixture(scope="session")
def scene():
    """The first frame of the built-in scene, as a read-only RGB array."""
    with tarsier.Camera("scene") as camera:
        rgb = camera.read().array
    rgb.flags.writeable = False
    return rgb


@pytest.fixture
def gray(scene):
    return tarsier.convert(scene, "gray8")


@pytest.fixture
def opencl():
    devices = [each.name for each in tarsier.devices("opencl")]
    if not devices:
        lacks("an OpenCL driver")
    with tarsier.Context(backend="opencl", device=os.environ.get("TARSIER_TEST_DEVICE")) as context:
        yield context


def download_picamera2(scratch):
    wheel = ROOT / f"build/downloads/picamera2-{PICAMERA2}-py3-none-any.whl"
    if not wheel.exists():
        wheel.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:",
                   "--dest", scratch, f"picamera2=={PICAMERA2}"]
        pip = subprocess.run(command, capture_output=True, text=True,
                             env={**os.environ, "LD_PRELOAD": ""})
        if pip.returncode:
            lacks(f"picamera2 from PyPI: {pip.stderr}")
        draft = wheel.with_suffix(f".{os.getpid()}")  # another build's suite may be here too
        draft.write_bytes((scratch / wheel.name).read_bytes())
        draft.replace(wheel)
    return wheel


@pytest.fixture(scope="session")
def picamera2(tmp_path_factory):
    """Its own modules `request` and `formats`, with stand-ins for the libraries of a Pi."""
    package = type(sys)("picamera2")
    package.__path__ = [f"{download_picamera2(tmp_path_factory.mktemp('pip'))}/picamera2"]
    absent = ["libcamera", "piexif", "simplejpeg", "pidng.camdefs", "pidng.core", "PIL"]
    with mock.patch.dict(sys.modules, {name: mock.MagicMock() for name in absent},
                         picamera2=package):
        __import__("picamera2.request")
    return package
