#include "board/cli/serve/status.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/report.h"
#include "board/cli/serve/command_line.h"
#include "board/cli/serve/exchange.h"
#include "board/cli/serve/server.h"
#include "board/cli/serve/tuning.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    WIDEST_SLIDER = 360 /* a wider range is a limit, and says little about useful values */
};

static struct {
    char input[PATH_MAX];
    const char *lacking_control;
    bool is_still, has_mask, has_fractions;
    tsr_value_range scale; /* of a deep frame */
    cli_pace pace;
} last;

void note_frame(const cli_job *job, bool has_mask)
{
    snprintf(last.input, sizeof last.input, "%s", job->input);
    last.lacking_control = lacking_control(job->mode, 0);
    last.is_still = job->mode->is_still;
    last.has_mask = has_mask;
    last.pace = recent_pace();
    last.has_fractions = job->image.format == TSR_F32;
    if (last.is_still || job->frame_index == 0 || has_had_visitor()) /* it may take a pass */
        last.scale = frame_scale(job);
}

static bool spans_scale(const cli_option *option)
{
    return last.scale.low < last.scale.high &&
           (option->levels == STORED_LEVELS ||
            (option->levels == LEVELS_AFTER_SCALE && !option_given("scale")));
}

/* With ends and steps that are round numbers. */
static cli_slider slider_over_scale(void)
{
    const double digit = pow(10, floor(log10(last.scale.high - last.scale.low)) - 2);
    const double step = last.has_fractions ? digit : 1;
    return (cli_slider){floor(last.scale.low / step) * step, ceil(last.scale.high / step) * step,
                        step};
}

static bool is_own_option(const cli_command *command, const cli_option *option)
{
    for (int i = 0; i < MOST_OPTION_TABLES; i++)
        for (const cli_option *own = command->options[i]; own && own->name; own++)
            if (own == option)
                return true;
    return false;
}

static void put_slider(json_object *control, const cli_option *option)
{
    cli_slider slider = spans_scale(option) ? slider_over_scale() : option->slider;
    if (slider.step == 0) {
        const double span = option->most - option->least;
        if (span == 0 || span > WIDEST_SLIDER)
            return;
        slider = (cli_slider){option->least, option->most,
                              option->integer ? 1 : pow(10, round(log10(span)) - 2)};
    }
    json_put_doubles(control, "slider", (const double[]){slider.least, slider.most, slider.step},
                     3);
}

static void put_control(json_object *controls, const cli_job *job, const cli_option *option)
{
    json_object *control = json_put_object(controls, NULL);
    json_put_text(control, "name", option->name);
    json_put_text(control, "help", option->help);
    json_put_bool(control, "is_common", !is_own_option(job->command, option));
    if (option->value)
        json_put_text(control, "form", option->value);
    put_slider(control, option);

    char usual[64];
    json_object *given = json_object_object_get(present_settings(), option->name);
    if (given && option->flag)
        json_put_bool(control, "value", true);
    else if (given)
        json_put_text(control, "value", json_object_get_string(given));
    else if (describe_option(option, usual, sizeof usual))
        json_put_text(control, "default", usual);
}

static void put_frame(json_object *status, const cli_job *job)
{
    json_put_text(status, "input", last.input);
    json_put_text(status, "summary", job->summary);
    json_put_milliseconds(status, "time_ms", job->time_ms);
    json_put_bool(status, "has_mask", last.has_mask);
    if (last.scale.low < last.scale.high)
        json_put_doubles(status, "scale", (const double[]){last.scale.low, last.scale.high}, 2);
    if (last.lacking_control)
        json_put_text(status, "lacking", last.lacking_control);
    if (last.is_still)
        return;
    json_put_double(status, "fps", last.pace.fps);
    json_put_milliseconds(status, "latency_ms", last.pace.latency_ms);
    json_put_integer(status, "dropped", (int64_t)last.pace.dropped);
}

void publish_status(const cli_job *job)
{
    json_object *status = json_new_object();
    json_put_text(status, "command", job->command->name);
    json_put_integer(status, "edition", (int64_t)current_edition());
    put_frame(status, job);
    json_put_text(status, "refusal", latest_refusal());
    char *line = command_line_of(job, present_settings());
    json_put_text(status, "command_line", line);
    free(line);
    json_object *controls = json_put_array(status, "controls");
    for (int i = 0; option_at(i); i++)
        if (is_offered(option_at(i)))
            put_control(controls, job, option_at(i));

    parcel *item = check_memory(new_parcel());
    json_write(item->stream, status);
    json_object_put(status);
    publish(FEED_STATUS, item, current_edition());
}
