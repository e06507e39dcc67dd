#include "board/gstreamer/element.h"

typedef struct undistort_settings {
    common_settings common;
    float fov;
    bool keeps_matrix, is_nearest;
    int32_t border, border_value;
} undistort_settings;

typedef struct undistort_state {
    tsr_map *map;
    tsr_pinhole view;
} undistort_state;

static const undistort_settings defaults = {COMMON_DEFAULTS, .border = TSR_BORDER_CONSTANT};

static const GEnumValue borders[] = {
    {TSR_BORDER_CONSTANT, "The level of border-value", "constant"},
    {TSR_BORDER_REPLICATE, "The nearest pixel", "replicate"},
    {0},
};

static const property properties[] = {
    {"keep-matrix", "The output keeps the lens's fx, fy, cx and cy",
     FIELD(FLAG, undistort_settings, keeps_matrix)},
    {"fov", "The output's field of view across its longer side, in degrees; 0 chooses",
     FIELD(FLOAT, undistort_settings, fov), .most = 175},
    {"nearest", "Do not interpolate; for masks and labels",
     FIELD(FLAG, undistort_settings, is_nearest)},
    {"border", "What lies beyond the edge", FIELD(CHOICE, undistort_settings, border),
     .choices = borders},
    {"border-value", "The level, with a constant border",
     FIELD(INTEGER, undistort_settings, border_value), .most = UINT8_MAX},
    {0},
};

static void check_settings(frame_job *job)
{
    const undistort_settings *settings = job->settings;
    if (settings->fov > 0 && settings->fov < 1)
        fail_usage("fov is %g; it must be 1 to 175", (double)settings->fov);
    if (settings->keeps_matrix && settings->fov > 0)
        fail_usage("keep-matrix and fov cannot be used together");
    if (settings->border_value > 0 && settings->border != TSR_BORDER_CONSTANT)
        fail_usage("border-value needs border=constant");
}

static void prepare_map(frame_job *job)
{
    const undistort_settings *settings = job->settings;
    undistort_state *state = job->state;
    const tsr_lens *lens = job_lens(job);
    if (!lens) /* not before a frame comes, since a program may choose it once the camera runs */
        fail_usage("tarsierundistort needs lens=FILE, such as tarsier calibrate writes");
    const tsr_pinhole_from_lens_params choice = {sizeof choice, settings->fov,
                                                 settings->keeps_matrix};
    if (choice.keep_matrix || choice.field_of_view > 0 ||
        !rectified_view(job_lens_file(job), lens, &state->view))
        check(job->context, tsr_pinhole_from_lens(job->context, lens, &choice, &state->view));
    const tsr_map_params params = {sizeof params, settings->is_nearest ? TSR_INTERPOLATE_NEAREST
                                                                       : TSR_INTERPOLATE_BILINEAR};
    tsr_map_destroy(state->map);
    check(job->context, tsr_map_from_lens(job->context, lens, &state->view, &params, &state->map));
}

static void process(frame_job *job)
{
    const undistort_settings *settings = job->settings;
    const undistort_state *state = job->state;
    if (job->is_reconfigured)
        prepare_map(job);
    const int32_t level = job->input->is_limited_gray
                              ? 16 + (settings->border_value * 219 + 127) / 255
                              : settings->border_value;
    const tsr_remap_params params = {
        sizeof params, (tsr_border)settings->border, {level, level, level, UINT8_MAX}};
    check(job->context,
          tsr_remap(job->context, &job->input->image, state->map, &params, job->output));
    put_view(job->result, &state->view);
}

static void free_state(void *state)
{
    tsr_map_destroy(((undistort_state *)state)->map);
}

const element_kind undistort_element = {
    .name = "tarsierundistort",
    .type_name = "GstTarsierUndistort",
    .title = "Lens undistortion",
    .summary = "Undoes a lens's distortion, or rectifies one camera of a stereo pair",
    .properties = {properties, lens_properties},
    .defaults = &defaults,
    .settings_bytes = sizeof defaults,
    .state_bytes = sizeof(undistort_state),
    .makes_frames = true,
    .check = check_settings,
    .process = process,
    .free_state = free_state,
};
