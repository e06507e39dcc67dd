"""No viewer can hold up the frames. They come through a pipe, each after the results of the one
before, so nothing here rests on the machine's speed."""
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

from served import Stream, eventually, tarsier, untimed

HEADER = b"YUV4MPEG2 W256 H256 F30:1 Cmono\n"


def noise(index):
    """Its JPEG has over 50 KB, so a few of them fill a socket."""
    return b"FRAME\n" + random.Random(index).randbytes(256 * 256)


def feed(run, lines):
    run.send(noise(len(lines)))
    lines.append(untimed(run.next_line()))


def read_pictures(stream, count):
    pictures = set()
    for jpeg in stream:
        pictures.add(jpeg)
        if len(pictures) == count:
            break
    stream.close()
    return pictures


def resources_of(run):
    return [len(os.listdir(f"/proc/{run.process.pid}/{kind}")) for kind in ("fd", "task")]


def test_stalled_and_leaving_viewers_hold_up_nothing(serve):
    options = ("--range", "254:255", "--max", 5, "--threads", 1, "--json")
    run, lines = serve("blobs", "-", *options), []
    run.send(HEADER)
    feed(run, lines)
    stalled = [Stream(run) for _ in range(4)]
    with ThreadPoolExecutor(6) as pool:
        counts = [1, 2, 5, 10, 30, 30]
        readers = [pool.submit(read_pictures, Stream(run), count) for count in counts]
        try:
            while not all(reader.done() for reader in readers):
                feed(run, lines)
        finally:
            run.finish()
    assert [len(reader.result()) for reader in readers] == counts
    assert all(len(read_pictures(stream, 30)) < 15 for stream in stalled)

    with open("same.y4m", "wb") as file:
        file.write(HEADER + b"".join(map(noise, range(len(lines)))))
    unwatched = tarsier("blobs", "same.y4m", *options).stdout.splitlines()
    assert [untimed(json.loads(line)) | {"input": "-"} for line in unwatched] == lines


def test_viewers_that_leave_are_forgotten(serve):
    run, lines = serve("minmax", "-", "--json"), []
    run.send(HEADER)
    feed(run, lines)
    idle = resources_of(run)
    streams = [Stream(run) for _ in range(5)]
    for request in (b"GET /frame.jpg HTTP/1.1\r\nHost: localhost\r\n\r\n", b"GET /fra", b""):
        with run.connect() as viewer:
            viewer.sendall(request)
    assert resources_of(run) > idle
    for stream in streams:
        stream.close()
    eventually(lambda: resources_of(run) == idle)
    run.finish()


def test_nothing_is_drawn_before_a_viewer_asks(serve):
    run, lines = serve("minmax", "-", "--json"), []
    run.send(HEADER)
    for _ in range(3):
        feed(run, lines)
    assert run.status()["edition"] == 3
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(run.request, "/frame.jpg")
        run.status()
        eventually(lambda: asked.done() or feed(run, lines))
    assert int(asked.result().headers["Tarsier-Edition"]) > 3
    run.finish()
