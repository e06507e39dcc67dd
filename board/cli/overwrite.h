/* Keeps outputs from destroying what the run reads. */
#ifndef TARSIER_CLI_OVERWRITE_H
#define TARSIER_CLI_OVERWRITE_H

#include "board/cli/job.h"

/* Wrong usage if an output is, by any name, an input or a file that an option names. One picture
 * may be filtered onto itself, since it is read whole before it is replaced. */
void refuse_overwriting(const cli_job *job);

/* The same once the input is open, and is known not to be one picture. */
void refuse_overwriting_stream(const cli_job *job);

/* Likewise if that picture is deep, and what would replace it is not. */
void refuse_overwriting_depth(const cli_job *job, tsr_format written);

#endif
