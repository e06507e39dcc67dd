"""Prints where each AprilTag is, in metres to the right of, below and ahead of the camera."""

import argparse

import tarsier
from frames import frames

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="a picture or video, in the place of the camera")
parser.add_argument("--lens", help="from `tarsier calibrate`; without it a view of 62 degrees")
parser.add_argument("--side", type=float, default=0.05, help="of the black square, in metres")
options = parser.parse_args()

calibrated = tarsier.lens_load(options.lens) if options.lens else None
for number, frame in enumerate(frames(options.file)):
    if calibrated:
        lens = tarsier.lens_scale(calibrated, frame.size)
    else:
        focal = frame.width / 1.2
        lens = tarsier.Lens(fx=focal, fy=focal, cx=(frame.width - 1) / 2, cy=(frame.height - 1) / 2)
    for tag in tarsier.tags(tarsier.convert(frame, "gray8"), family="36h11"):
        found = tarsier.tag_pose(lens, tag, side=options.side)
        if found:
            x, y, z = found.poses[0].translation
            print(f"frame {number}: tag {tag['id']} at {x:.3f} {y:.3f} {z:.3f}")
