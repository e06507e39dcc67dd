#include "cl/hough_votes.h"

tsr_status tsr_cl_hough_lines(tsr_context *context, const tsr_lines_job *job)
{
    tsr_arena arena = {0};
    tsr_cl_take_votes(&arena, &job->hough);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    tsr_cl_votes votes = tsr_cl_take_votes(&arena, &job->hough);

    tsr_cl_call call = tsr_cl_begin(context);
    tsr_cl_cast_votes(&call, &votes);
    tsr_cl_read_peaks(&call, &votes);
    TSR_TRY(tsr_cl_end(&call));
    tsr_list_lines(&job->hough, votes.angles, votes.keys, votes.peaks, job->lines, job->capacity,
                   job->count);
    return TSR_OK;
}
