"""Prints the GPU table: Tarsier beside NPP and OpenCV's OpenCL, in microseconds.

Usage: table.py TARSIER-BENCH [OPTION...] [CASE...]

Every benchmark case that runs on OpenCL is a row. A row gets its target from TARGETS, and its
peers from the tables in opencv_peer.py and npp_peer.py. A peer that is not installed is left out.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

import npp_peer
import opencv_peer
from common import Peer, Picture

# For the queued mean at 3840x2160, on an NVIDIA H100 or H200.
TARGETS = {
    "minmax-locations-u8": 50,
    "box-31": 50,
    "gaussian-7": 35,
    "harris-3": 50,
    "harris-5": 65,
    "harris-7": 80,
    "corners-harris": 600,
    "canny-l1": 200,
    "hough-lines": 400,
    "hough-segments": 1300,
    "classify-8": 80,
    "classify-32": 160,
}


def measure_tarsier(arguments: list[str]) -> tuple[list[str], Picture, int]:
    """Gives the program's lines, the grey picture that it used, and its exit status."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "picture.pgm"
        run = subprocess.run([arguments[0], "gpu", "--save-picture", str(path), *arguments[1:]],
                             stdout=subprocess.PIPE, text=True, check=False)
        if not run.stdout:
            sys.exit(run.returncode)
        return run.stdout.splitlines(), Picture.read(path), run.returncode


def open_peers(picture: Picture) -> list[Peer]:
    peers: list[Peer] = []
    kinds: list[Callable[[Picture], Peer]] = [npp_peer.Npp, opencv_peer.OpenCv]
    for kind in kinds:
        try:
            peers.append(kind(picture))
        except (ImportError, OSError) as cause:
            print(f"Leaving out {kind.__name__}: {cause}")
    return peers


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> int:
    lines, picture, status = measure_tarsier(sys.argv[1:])
    print(lines[0])
    peers = open_peers(picture)
    columns = ["Case", "Queued", "Waited", "With transfers", *(p.heading for p in peers), "Target"]
    print_row(columns)
    print_row(["---"] * len(columns))
    for line in lines[2:]:
        name, queued, waited, with_transfers, *remark = line.split()
        times = [float(queued), float(waited), float(with_transfers)]
        print_row([" ".join([name, *remark]),
                   *("" if time is None else f"{time:,.0f}"
                     for time in [*times, *(p.measure(name) for p in peers), TARGETS.get(name)])])
    return status


if __name__ == "__main__":
    sys.exit(main())
