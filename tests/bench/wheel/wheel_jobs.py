"""The wheel's side of the whole jobs, with the calls and the comparisons of ../opencv/."""

import itertools
from typing import Any, Callable

from saved_case import Array, Peer, SavedCase, Work, covers_segments, cv, np

TRACK_DISTANCE, MOST_TRACKS, DROPPED_TRACKS = 10, 300, 30


def play(case: SavedCase, see: Callable[[Array], Any]) -> Callable[[], Any]:
    """Plays the lead-in of jobs.h, and gives a function that plays the next frame."""
    strip = case.images["picture"]
    frames = list(strip.reshape(-1, case.whole("frame_height"), strip.shape[1]))
    for frame in frames[:-2]:
        see(frame)
    rest = itertools.cycle(frames[-2:])
    return lambda: see(next(rest))


def tags(case: SavedCase) -> Work:
    family = cv.aruco.getPredefinedDictionary(cv.aruco.DICT_APRILTAG_36h11)
    ids = sorted(case.items("tags", "14int32")[:, 11])
    return Work(play(case, cv.aruco.ArucoDetector(family).detectMarkers),
                lambda found: found[1] is not None and sorted(found[1].flat) == ids)


def motion(case: SavedCase) -> Work:
    ours = case.images["mask"]
    model = cv.createBackgroundSubtractorMOG2(detectShadows=False)
    mask, opened = np.zeros_like(ours), np.zeros_like(ours)

    def watch(frame: Array) -> list[Any]:
        cv.morphologyEx(model.apply(frame, mask), cv.MORPH_OPEN, None, opened)
        outlines, _ = cv.findContours(opened, cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE)
        return list(map(cv.boundingRect, outlines))

    return Work(play(case, watch),
                lambda boxes: boxes and 10 * cv.countNonZero(ours) < ours.size
                and 3 * cv.countNonZero(ours & opened) >= 2 * cv.countNonZero(opened))


class FrontEnd:
    """Python cannot hand OpenCV's flow a pyramid, so each call of it builds its own."""

    def __init__(self) -> None:
        self.last: Array = None
        self.points = np.zeros((0, 2), "float32")

    def follow(self, frame: Array) -> Array:
        starts = self.points[DROPPED_TRACKS:]
        ends, found, _ = cv.calcOpticalFlowPyrLK(self.last, frame, starts, None)
        back, found_back, _ = cv.calcOpticalFlowPyrLK(frame, self.last, ends, None)
        kept = ((found & found_back).ravel() > 0) & (np.hypot(*(back - starts).T) <= 1)
        self.points = ends[kept]
        return self.points - starts[kept]

    def update(self, frame: Array) -> Array:
        """Gives the steps of the points that were followed."""
        steps = None if self.last is None else self.follow(frame)
        self.last = frame
        mask = np.full_like(frame, 255)
        for point in self.points.astype(int).tolist():
            cv.circle(mask, point, TRACK_DISTANCE, 0, cv.FILLED)
        fresh = cv.goodFeaturesToTrack(frame, MOST_TRACKS - len(self.points), 0.01, TRACK_DISTANCE,
                                       mask=mask)
        if fresh is not None:
            self.points = np.concatenate([self.points, fresh.reshape(-1, 2)])
        return steps


def tracking(case: SavedCase) -> Work:
    tracks = case.items("tracks", "uint64,2float32,2float32,float32,uint32")
    ours = (tracks["f1"] - tracks["f2"])[tracks["f4"] > 0]
    return Work(play(case, FrontEnd().update),
                lambda steps: 4 * len(ours) >= 3 * len(steps)
                and abs(np.median(np.hypot(*ours.T)) - np.median(np.hypot(*steps.T))) < 0.1)


def lanes(case: SavedCase) -> Work:
    road = case.images["road"]
    blurred, edges = np.zeros_like(road), np.zeros_like(road)

    def find(frame: Array) -> Array:
        cv.GaussianBlur(frame, (5, 5), 0, blurred, borderType=cv.BORDER_REPLICATE)
        cv.bitwise_and(cv.Canny(blurred, 50, 150, edges), road, edges)
        return cv.HoughLinesP(edges, 1, np.pi / 180, 20, None, 30, 10)

    return Work(play(case, find),
                lambda found: found is not None and covers_segments(case, found, edges))


PEERS: dict[str, Peer] = {
    "job-tags": tags, "job-motion": motion, "job-tracking": tracking, "job-lanes": lanes}
