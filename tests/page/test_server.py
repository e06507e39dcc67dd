"""What the server gives, and to whom."""
import io
import itertools
import socket

import pytest
from PIL import Image, ImageChops, ImageStat
from served import SMALL_SCENE, Stream, eventually, tarsier

RED = "170:10,120:255,80:255"
PATHS = ("/", "/frame.jpg", "/results.json", "/status.json")


def distance(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one.convert("RGB"), other.convert("RGB"))).mean)


def test_views_show_what_the_command_writes(serve, photo):
    options = ("--hsv", RED, "--roi", "40,20,240,200")
    tarsier("blobs", photo, *options, "-o", "overlay.png", "--output-mask", "mask.png")
    run = serve("blobs", photo, *options)
    overlay, plain = Image.open("overlay.png"), Image.open(photo)
    assert distance(run.picture(), overlay) < min(3, distance(run.picture(), plain))
    assert distance(run.picture("plain"), plain) < distance(run.picture("plain"), overlay)
    mask = Image.new("L", plain.size)
    mask.paste(Image.open("mask.png"), (40, 20))
    assert run.picture("mask").point(lambda level: 255 * (level > 127)).tobytes() == mask.tobytes()
    assert mask.getbbox()


def test_arrays_and_deep_pictures_are_shown_for_people(serve, photo):
    tarsier("sobel", photo, "-o", "colors.png")
    shown = serve("sobel", photo, "-o", "gradients.npy").picture()
    assert distance(shown, Image.open("colors.png")) < 10
    levels = b"".join((3000 + 10 * x).to_bytes(2, "big") for x in range(64))
    with open("deep.pgm", "wb") as file:
        file.write(b"P5 64 8 65535\n" + 8 * levels)
    darkest, brightest = serve("blur", "deep.pgm").picture().getextrema()
    assert darkest < 10 and brightest > 245


def test_the_scene_moves_in_frames_and_in_the_stream(serve):
    run = serve("corners", *SMALL_SCENE)
    first = run.request("/frame.jpg")
    assert first.headers["Content-Type"] == "image/jpeg"
    later = run.request(f"/frame.jpg?after={first.headers['Tarsier-Edition']}")
    assert int(later.headers["Tarsier-Edition"]) > int(first.headers["Tarsier-Edition"])
    stream = Stream(run)
    assert stream.headers["Content-Type"] == "multipart/x-mixed-replace; boundary=picture"
    jpeg = next(jpeg for jpeg in stream if jpeg not in (first.body, later.body))
    assert Image.open(io.BytesIO(jpeg)).convert("L").size == (160, 120)
    assert run.results()["fps"] == 30
    assert {"fps", "latency_ms", "dropped"} <= run.status().keys()


def test_the_stream_repeats_a_still_picture(serve, photo):
    run = serve("canny", photo)
    assert list(itertools.islice(Stream(run), 2)) == 2 * [run.get("/frame.jpg")]


def test_a_video_gives_all_its_frames_and_ends(serve):
    tarsier("convert", *SMALL_SCENE, "--frames", 5, "-o", "clip.y4m")
    assert len(serve("minmax", "clip.y4m", "--json").finish().splitlines()) == 5


def test_nothing_else_is_served(serve, photo):
    run = serve("corners", photo)
    for path in (str(photo), "/index.html", "/../" + photo.name, "/frame.jpg?view=mask"):
        assert run.request(path).status == 404
    assert run.request("/frame.jpg?view=other").status == 400
    assert run.request("/settings").status == 405
    assert run.request("/", method="DELETE").status == 405


def test_other_hosts_and_pages_are_refused(serve, photo):
    run = serve("corners", photo)
    own = f"127.0.0.1:{run.port}"
    for headers in ({"Host": "other.example"}, {"Host": "localhost.other.example"},
                    {"Host": "localhost:80@other.example"}, {"Host": "192.0.2.1"},
                    {"Host": "other.example", "Origin": "http://other.example"},
                    {"Origin": "http://other.example"}, {"Origin": "null"},
                    {"Origin": "http://127.0.0.1:1"}, {"Origin": f"http://{own}.other.example"}):
        assert [run.request(path, headers=headers).status for path in PATHS] == 4 * [403], headers
        assert run.request("/settings", '{"max": 1}', headers).status == 403
    assert run.request("/frame.jpg", headers={"Sec-Fetch-Site": "cross-site"}).status == 403
    assert len(run.results()["corners"]) > 1
    for headers in ({"Host": "LOCALHOST:9000"}, {"Host": "[::1]:9000"}, {"Origin": f"http://{own}"},
                    {"Sec-Fetch-Site": "cross-site"}):
        assert run.request("/", headers=headers).status == 200, headers


def test_an_address_brings_a_token(serve, photo):
    run, other = (serve("corners", photo, address="127.0.0.1:0") for _ in range(2))
    assert len(run.token) == 32 and run.token != other.token
    for query in ("", "?token", "?token=", f"?token={other.token}", f"?token={run.token[:-1]}"):
        for path in (*PATHS, "/stream.mjpg", "/unknown"):
            assert run.request(path + query).status == 403
        assert run.request("/settings" + query, "{}").status == 403
    query = f"?token={run.token}"
    assert [run.request(path + query).status for path in PATHS] == 4 * [200]
    assert other.request(f"/settings?token={other.token}", "{}").status == 200
    for host, status in (("192.0.2.1:80", 200), (f"{socket.gethostname()}.local", 200),
                         ("other.example", 403)):
        assert run.request("/" + query, headers={"Host": host}).status == status


def test_oversized_requests_are_refused_at_once(serve, photo):
    run = serve("corners", photo)
    start = b"POST /settings HTTP/1.1\r\nHost: localhost\r\n"
    for request, status in ((start + b"Content-Length: 4097\r\n\r\n", b"413"),
                            (start + b"Transfer-Encoding: chunked\r\n\r\n", b"411"),
                            (start + b"Cookie: " + 40000 * b"x" + b"\r\n\r\n", b"431"),
                            (b"GET /" + 40000 * b"x" + b" HTTP/1.1\r\n\r\n", b"414")):
        with run.connect() as viewer:
            viewer.sendall(request)
            assert viewer.makefile("rb").readline().split()[1] == status
    assert run.request("/settings", '{"max": 3}'.ljust(4096)).status == 200
    assert len(run.results()["corners"]) == 3


def test_streams_are_limited_and_leave_room_for_the_page(serve, photo):
    run = serve("canny", photo)
    streams = [Stream(run) for _ in range(17)]
    assert [stream.status for stream in streams] == 16 * [200] + [503]
    assert run.picture().size == (320, 240)
    streams[0].close()
    eventually(lambda: Stream(run).status == 200)


def test_a_port_in_use_is_named(serve, photo):
    run = serve("minmax", photo)
    run.results()
    second = tarsier("minmax", photo, "--serve", run.port, "-o", "out.png")
    assert second.returncode == 1
    assert second.stderr.startswith(f"tarsier: cannot serve on port {run.port}: it is already in")
    assert len(second.stderr.splitlines()) == 1


@pytest.mark.parametrize("address", ["http", "65536", "-1", ":0", "127.0.0.1", "127.0.0.1:"])
def test_a_malformed_address_is_wrong_usage(photo, address):
    failed = tarsier("minmax", photo, "--serve", address)
    assert failed.returncode == 2 and f"--serve is '{address}'" in failed.stderr
