#!/usr/bin/python3
"""Counts the frames that `tarsier blobs scene` drops at 640x480 and 30 fps, in turns without
viewers and with ten: four that read, three that never do, and three that keep leaving."""
import argparse
import itertools
import re
import threading
import time
from pathlib import Path

from served import Run, Stream


def watch(run: Run, stop: threading.Event, pictures_a_visit: int) -> None:
    while not stop.is_set():
        stream = Stream(run)
        if pictures_a_visit == 0:
            stop.wait()
        for _ in itertools.islice(stream, pictures_a_visit):
            if stop.is_set():
                break
        stream.close()


def resident_megabytes(run: Run) -> float:
    status = Path(f"/proc/{run.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def measure(run: Run, visits: list[int], seconds: float) -> None:
    stop = threading.Event()
    viewers = [threading.Thread(target=watch, args=(run, stop, count)) for count in visits]
    before = run.status()
    for viewer in viewers:
        viewer.start()
    time.sleep(seconds)
    after, megabytes = run.status(), resident_megabytes(run)
    stop.set()
    for viewer in viewers:
        viewer.join()
    print(f"{len(visits):2} viewers: {after['edition'] - before['edition']} frames, "
          f"{after['dropped'] - before['dropped']} dropped, {megabytes:.1f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="of each turn")
    parser.add_argument("--turns", type=int, default=3, help="of each kind")
    arguments = parser.parse_args()
    run = Run("blobs", "scene", "--hsv", "170:10,120:255,80:255")
    try:
        for _ in range(arguments.turns):
            measure(run, [], arguments.seconds)
            measure(run, 4 * [1 << 30] + 3 * [0] + 3 * [15], arguments.seconds)
    finally:
        run.interrupt()


if __name__ == "__main__":
    main()
