"""Prints each thing that moves in front of a still camera, with an id that follows it."""

import argparse

import tarsier
from frames import frames

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="a video, in the place of the camera")
parser.add_argument("--min-area", type=int, default=150, help="in pixels")
options = parser.parse_args()

detector, tracker = tarsier.MotionDetector(), tarsier.BlobTracker()
for number, frame in enumerate(frames(options.file)):
    moving = detector.update(tarsier.convert(frame, "gray8"))
    blobs = tarsier.components(moving, min_area=options.min_area)
    tracks = tracker.update(blobs, min_frames=3)
    for track in tracks[tracks["missed"] == 0]:
        print(f"frame {number}: thing {track['id']} at {track['x']:.0f} {track['y']:.0f}")
