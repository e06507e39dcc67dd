"""What the GPU peers share."""

import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Protocol

Call = Callable[[], object]
ROUNDS = 7


@dataclass
class Picture:
    width: int
    height: int
    pixels: bytes

    @staticmethod
    def read(path: Path) -> "Picture":
        """Reads the PGM file that tarsier-bench wrote."""
        data = path.read_bytes()
        width, height = (int(word) for word in data.split(maxsplit=3)[1:3])
        return Picture(width, height, data[-width * height:])


class Peer(Protocol):
    heading: str

    def measure(self, case: str) -> float | None:
        """Microseconds for one call, or None if the peer lacks the case."""


def microseconds(call: Call, wait: Call, queued_calls: int) -> float:
    """The median of several batches that each end with a wait, after two that warm up."""
    times = []
    for _ in range(2 + ROUNDS):
        start = time.perf_counter()
        for _ in range(queued_calls):
            call()
        wait()
        times.append((time.perf_counter() - start) * 1e6 / queued_calls)
    return statistics.median(times[2:])
