"""Prints how to steer along a dark line on a light floor, from -1 for left to 1 for right."""

import argparse

import tarsier
from frames import frames


def follow(frame: tarsier.Image) -> str:
    """Looks at the lowest third of the frame, and draws what it finds there."""
    top = 2 * frame.height // 3
    floor = tarsier.gaussian_blur(tarsier.convert(frame, "gray8")[top:], side=5)
    dark, _ = tarsier.otsu(floor, invert=True)
    blobs = tarsier.components(dark, limit=1, min_area=floor.size // 200)
    if len(blobs) == 0 or floor[dark > 0].mean() > 0.7 * floor.mean():  # only a shade of the floor
        return "no line"
    line = blobs[0]
    tarsier.draw_box(frame, line["box"] + (0, top, 0, top), "#00c000", thickness=2)
    return f"steer {2 * line['x'] / (frame.width - 1) - 1:+.2f}"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", nargs="?", help="a picture or video, in the place of the camera")
parser.add_argument("-o", "--output", help="a video of what it sees, such as run.mp4")
options = parser.parse_args()

video = tarsier.Video(options.output) if options.output else None  # it is kept after Ctrl-C too
for frame in frames(options.file):
    advice = follow(frame)
    print(advice)
    tarsier.draw_text(frame, advice, (10, 10), "#ffff00", height=20, rim=2)
    if video:
        video.write(frame)
if video:
    video.close()
