"""What the GPU peers share."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Protocol

from agreement import Array, Difference, Results, numpy

Call = Callable[[], object]
ROUNDS = 7


def read_picture(path: Path) -> Array:
    """Reads the PGM file that tarsier-bench wrote."""
    data = path.read_bytes()
    width, height = (int(word) for word in data.split(maxsplit=3)[1:3])
    return numpy().frombuffer(data[-width * height:], "uint8").reshape(height, width)


@dataclass
class Work:
    """A peer's side of a case. `compare` gets Tarsier's results and what `run` returned."""
    run: Call
    compare: Callable[[Results, Array], Difference]


class Peer(Protocol):
    heading: str
    queued_calls: int
    cases: dict[str, Work]

    def wait(self) -> None:
        """Returns when the device has finished."""


def microseconds(peer: Peer, call: Call) -> float:
    """The median of several batches that each end with a wait, after two that warm up."""
    times = []
    for _ in range(2 + ROUNDS):
        start = time.perf_counter()
        for _ in range(peer.queued_calls):
            call()
        peer.wait()
        times.append((time.perf_counter() - start) * 1e6 / peer.queued_calls)
    return statistics.median(times[2:])
