#include "board/cli/serve/tuning.h"
#include "board/cli/command.h"
#include "board/cli/levels.h"
#include "board/cli/serve/settings.h"

static json_object *present, *proven; /* each holds a reference */
static const char *request_text;
static cli_failure refusal;
static bool offered[MOST_OPTIONS];

void survey_options(const cli_job *job)
{
    const cli_option *option = NULL;
    for (int i = 0; (option = option_at(i)); i++)
        offered[i] = option_is_tunable(option) && (!option->needs || option_given(option->needs)) &&
                     !is_idle_camera_option(job, option->name) &&
                     !is_idle_level_option(job, option->name);
}

bool is_offered(const cli_option *option)
{
    for (int i = 0; option_at(i); i++)
        if (option_at(i) == option)
            return offered[i];
    return false;
}

json_object *present_settings(void)
{
    if (!present) {
        present = settings_of_command_line();
        proven = json_object_get(present);
    }
    return present;
}

static void replace(json_object **held, json_object *settings)
{
    json_object *older = *held;
    *held = settings;
    json_object_put(older);
}

static void apply_present(cli_job *job)
{
    store_settings(present);
    check_border_options(job);
    if (job->command->configure)
        job->command->configure(job);
    tsr_error error;
    if (job->camera)
        check_error(tsr_camera_adjust(job->camera, &job->camera_params, &error), &error);
}

static void apply_request(cli_job *job)
{
    replace(&present, changed_settings(present, request_text, is_offered));
    apply_present(job);
}

bool try_change(cli_job *job, const char *request)
{
    static json_object *before;
    replace(&before, json_object_get(present_settings()));
    request_text = request;
    refusal.cause[0] = '\0';
    if (succeeds(apply_request, job, &refusal))
        return true;
    replace(&present, json_object_get(before));
    apply_present(job);
    return false;
}

bool is_on_trial(void)
{
    return present != proven;
}

void pass_trial(void)
{
    replace(&proven, json_object_get(present));
}

void fail_trial(cli_job *job, const char *cause)
{
    snprintf(refusal.cause, sizeof refusal.cause, "%s", cause);
    replace(&present, json_object_get(proven));
    apply_present(job);
}

const char *latest_refusal(void)
{
    return refusal.cause;
}
