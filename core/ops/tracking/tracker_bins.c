/* Keeps tracks apart. */
#include "core/ops/tracking/tracker.h"

#include <string.h>

void tsr_begin_tracks(tsr_tracker *tracker, const tsr_image *frame, float reach)
{
    /* No smaller than the reach, so a track's neighbours are in the nine bins around it. */
    const double least_side = (double)tsr_max(frame->width, frame->height) / TSR_TRACK_BINS;
    tracker->bins_per_pixel = 1 / fmax(least_side, (double)reach + 1);
    tracker->count = 0;
    memset(tracker->bins, 0, sizeof tracker->bins);
}

static tsr_xy position_of(const tsr_track *track)
{
    return (tsr_xy){(double)track->x, (double)track->y};
}

static bool chain_comes_near(const tsr_tracker *tracker, uint16_t link, tsr_xy at, double distance)
{
    for (; link; link = tracker->links[link - 1])
        if (tsr_squared_distance2(position_of(&tracker->tracks[link - 1]), at) <
            distance * distance)
            return true;
    return false;
}

bool tsr_place_track(tsr_tracker *tracker, const tsr_track *track, float distance)
{
    const tsr_xy at = position_of(track);
    const int32_t column = (int32_t)(at.x * tracker->bins_per_pixel);
    const int32_t row = (int32_t)(at.y * tracker->bins_per_pixel);
    for (int32_t y = tsr_max(row - 1, 0); y < tsr_min(row + 2, TSR_TRACK_BINS); y++)
        for (int32_t x = tsr_max(column - 1, 0); x < tsr_min(column + 2, TSR_TRACK_BINS); x++)
            if (chain_comes_near(tracker, tracker->bins[y][x], at, (double)distance))
                return false;
    tracker->tracks[tracker->count] = *track;
    tracker->links[tracker->count] = tracker->bins[row][column];
    tracker->bins[row][column] = (uint16_t)++tracker->count;
    return true;
}
