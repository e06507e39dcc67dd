"""Prints the GPU table: Tarsier beside NPP and OpenCV's OpenCL, in microseconds.

Usage: table.py TARSIER-BENCH [OPTION...] [CASE...]

Every benchmark case that runs on OpenCL is a row. A row in TARGETS also gets its peers from the
tables in opencv_peer.py and npp_peer.py; one that is not installed is left out. A second table says
how far each peer's results are from Tarsier's, and the run fails if that is more than is allowed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable

import npp_peer
import opencv_peer
from agreement import Array, Results
from common import Peer, microseconds, read_picture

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
    "remap-lens": 30,
    "affine": 30,
    "perspective": 35,
    "resize-bilinear": 13,
    "absdiff-gray": 8,
    "erode-3": 12,
    "median-3": 20,
    "median-5": 80,
    "orient-90": 15,
    "histogram-gray": 35,
}


def only(case: str) -> str:
    """A pattern for this case, and not for those whose names start with it."""
    return f"{case[:-1]}[{case[-1]}]"


def measure_tarsier(program: str, arguments: list[str], folder: Path) -> tuple[list[str], bool]:
    """Gives the program's lines and its success. Its picture and results stay in the folder."""
    for case in TARGETS:
        (folder / case).mkdir()
    if "--targets" in arguments:
        arguments = [*(word for word in arguments if word != "--targets"), *map(only, TARGETS)]
    saving = ["--save-picture", str(folder / "picture.pgm"), "--save-results", str(folder)]
    run = subprocess.run([program, "gpu", *saving, *arguments], stdout=subprocess.PIPE, text=True)
    if not run.stdout:
        sys.exit(run.returncode)
    return run.stdout.splitlines(), run.returncode == 0


def open_peers(folder: Path) -> list[Peer]:
    peers: list[Peer] = []
    kinds: list[Callable[[Array], Peer]] = [npp_peer.Npp, opencv_peer.OpenCv]
    for kind in kinds:
        try:
            peers.append(kind(read_picture(folder / "picture.pgm")))
        except (ImportError, OSError) as cause:
            print(f"Leaving out {kind.__name__}: {cause}", file=sys.stderr)
    return peers


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_times(heading: str, rows: list[list[str]], peers: list[Peer]) -> None:
    columns = ["Queued", "Waited", "With transfers", *(peer.heading for peer in peers), "Target"]
    print(f"Microseconds on a GPU: {heading}\n")
    print_row(["Case", *columns, "Note"])
    print_row(["---", *["--:"] * len(columns), "---"])
    for case, *cells in rows:
        queued, waited, _ = ours = [float(cell) for cell in cells[:3]]
        theirs = [microseconds(peer, peer.cases[case].run) if case in peer.cases else None
                  for peer in peers]
        peer_wins = any(time and time < (queued if peer.queued_calls > 1 else waited)
                        for peer, time in zip(peers, theirs))
        remarks = [" ".join(cells[3:]), "missed" if queued > TARGETS.get(case, queued) else "",
                   "peer wins" if peer_wins else ""]
        figures = [*ours, *theirs, TARGETS.get(case)]
        print_row([case, *("" if figure is None else f"{figure:,.0f}" for figure in figures),
                   ", ".join(filter(None, remarks))])


def print_differences(heading: str, cases: list[str], peers: list[Peer], folder: Path) -> bool:
    """Tells whether all are tolerable."""
    print(f"\nDifferences of the GPU peers: {heading.split(',')[0]}\n")
    print_row(["Case", "Peer", "Found", "Allowed", "Measure"])
    print_row(["---", "---", "--:", "--:", "---"])
    picture = read_picture(folder / "picture.pgm")
    all_agree = True
    for case in cases:
        for peer in (peer for peer in peers if case in peer.cases):
            work = peer.cases[case]
            difference = work.compare(Results(folder / case, picture), work.run())
            all_agree &= difference.is_tolerable()
            print_row([case, peer.heading.split()[0], f"{difference.found:.2g}",
                       f"{difference.allowed:g}",
                       difference.what + ("" if difference.is_tolerable() else ": RESULTS DIFFER")])
    return all_agree


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (heading, _, *lines), agrees = measure_tarsier(sys.argv[1], sys.argv[2:], folder)
        rows = [line.split() for line in lines]
        peers = open_peers(folder)
        print_times(heading, rows, peers)
        if peers:
            agrees &= print_differences(heading, [row[0] for row in rows], peers, folder)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
