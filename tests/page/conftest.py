import pytest
from served import TARSIER, Run, tarsier


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def serve():
    """Starts runs. Each must end well, which is where a sanitizer speaks."""
    runs = []

    def start(*arguments, **options):
        runs.append(Run(*arguments, **options))
        return runs[-1]

    yield start
    try:
        for run in runs:
            if run.process.returncode is None:
                run.interrupt()
    finally:
        for run in runs:
            run.process.kill()


@pytest.fixture
def camera(monkeypatch):
    """The source that pretend_camera.c describes."""
    monkeypatch.setenv("TARSIER_MODULES", str(TARSIER.parents[1] / "tests/page"))
    return "camera"


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    """The scene's first two frames."""
    folder = tmp_path_factory.mktemp("photos")
    made = tarsier("convert", "scene", "--size", "320x240", "--frames", 2, "-o", folder / "%d.ppm")
    assert made.returncode == 0, made.stderr
    return [folder / "0.ppm", folder / "1.ppm"]


@pytest.fixture
def photo(photos):
    return photos[0]
