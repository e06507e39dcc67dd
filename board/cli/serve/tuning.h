/* Changes of the options during a run. Many values can be judged only with a frame, so new settings
 * are on trial until one has been processed with them. */
#ifndef TARSIER_CLI_SERVE_TUNING_H
#define TARSIER_CLI_SERVE_TUNING_H

#include "board/cli/job.h"
#include "board/cli/options.h"

/* During a frame: notes which options can have an effect on such frames. */
void survey_options(const cli_job *job);

/* Whether the page has a control for it. */
bool is_offered(const cli_option *option);

/* As settings.h describes them. */
json_object *present_settings(void);

/* Puts the request's settings on trial, or gives false and changes nothing. */
bool try_change(cli_job *job, const char *request);

bool is_on_trial(void);
void pass_trial(void);

/* Goes back to the settings that passed last. */
void fail_trial(cli_job *job, const char *cause);

/* Why the latest change was refused or taken back; empty if it was not. */
const char *latest_refusal(void);

#endif
