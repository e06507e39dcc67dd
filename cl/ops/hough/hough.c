#include "cl/ops/hough/hough_votes.h"

tsr_status tsr_cl_hough_lines(tsr_context *context, const tsr_lines_job *job)
{
    tsr_arena arena = {0};
    tsr_cl_take_votes(&arena, &job->hough);
    tsr_take_line_filter(&arena, &job->hough);
    TSR_TRY(tsr_reserve_shared(context, &arena));
    tsr_cl_votes votes = tsr_cl_take_votes(&arena, &job->hough);
    tsr_line_filter filter = tsr_take_line_filter(&arena, &job->hough);

    tsr_cl_call call = tsr_cl_begin(context);
    tsr_cl_cast_votes(&call, &votes);
    tsr_cl_read_peaks(&call, &votes);
    filter.angles = votes.angles;
    if (filter.claims)
        filter.edges = tsr_cl_read_edge_bits(&call, &votes);
    TSR_TRY(tsr_cl_end(&call));
    tsr_list_lines(&filter, votes.keys, votes.peaks, job);
    return TSR_OK;
}
