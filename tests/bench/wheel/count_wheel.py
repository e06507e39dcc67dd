"""Runs OpenCV's wheel between the plugin's marks, in a Python under QEMU.

Usage: count_wheel.py FOLDER

FOLDER holds the cases that tarsier-bench saved. This prints the wheel's name and accelerators, and
then the name of each case that it counts. It fails if a result differs from Tarsier's.
"""

import gc
import os
import re
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import wheel_jobs
import wheel_operations
from saved_case import SavedCase, Work, cv

MARK_START, MARK_STOP = -0x54535201, -0x54535202  # as in qemu/marks.h
PEERS = wheel_jobs.PEERS | wheel_operations.PEERS


def count(work: Work) -> bool:
    """Tells whether the results agree. Unlike close(), isatty() fails without an exception."""
    work.run()
    os.isatty(MARK_START)
    result = work.run()
    os.isatty(MARK_STOP)
    return bool(work.agrees(result))


def main() -> int:
    gc.disable()
    cv.setNumThreads(0)
    accelerators, = re.findall(r"Custom HAL: +(.*)", cv.getBuildInformation())
    print(f"OpenCV {cv.__version__} wheel\t{accelerators}")
    all_agree = True
    for folder in sorted(Path(sys.argv[1]).iterdir()):
        peers = [peer for pattern, peer in PEERS.items() if fnmatchcase(folder.name, pattern)]
        if not peers:
            continue
        print(folder.name)
        if not count(peers[0](SavedCase(folder))):
            print(f"{folder.name}: RESULTS DIFFER from those of the wheel", file=sys.stderr)
            all_agree = False
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
