#include "board/common/lens_views.h"
#include "board/common/checks.h"

#include <string.h>

tsr_lens lens_of_frame(const lens_file *file, const tsr_image *frame, const char *frame_name)
{
    tsr_lens scaled;
    if (tsr_lens_scale(&file->lens, frame->width, frame->height, &scaled, NULL) != TSR_OK)
        fail("%s does not fit %s: %s", file->path, frame_name, tsr_error_text());
    return scaled;
}

tsr_lens lens_of_region(tsr_lens lens, tsr_window region)
{
    lens.width = tsr_window_width(region);
    lens.height = tsr_window_height(region);
    lens.cx -= region.x0;
    lens.cy -= region.y0;
    return lens;
}

bool rectified_view(const lens_file *file, const tsr_lens *frame, tsr_pinhole *pinhole)
{
    const tsr_lens *stored = &file->lens;
    const tsr_pinhole *view = &file->details.rectified;
    const double *r = view->rotation;
    const bool is_plain = view->fx == stored->fx && view->fy == stored->fy &&
                          view->cx == stored->cx && view->cy == stored->cy &&
                          r[0] + r[4] + r[8] == 3 && file->details.tx == 0 && file->details.ty == 0;
    if (view->fx == 0 || is_plain)
        return false;
    const tsr_lens *sized = stored->width ? stored : frame;
    const tsr_lens ideal = {sized->width,   sized->height,  .fx = view->fx,
                            .fy = view->fy, .cx = view->cx, .cy = view->cy};
    tsr_lens scaled;
    check_error(tsr_lens_scale(&ideal, frame->width, frame->height, &scaled, NULL),
                tsr_thread_error());
    *pinhole =
        (tsr_pinhole){frame->width, frame->height, scaled.fx, scaled.fy, scaled.cx, scaled.cy, {0}};
    memcpy(pinhole->rotation, r, sizeof pinhole->rotation);
    return true;
}

void put_view(json_object *result, const tsr_pinhole *view)
{
    json_put_double(result, "fx", view->fx);
    json_put_double(result, "fy", view->fy);
    json_put_double(result, "cx", view->cx);
    json_put_double(result, "cy", view->cy);
    json_put_doubles(result, "rotation", view->rotation, COUNT_OF(view->rotation));
}
