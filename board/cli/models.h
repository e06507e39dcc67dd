/* Where the commands get a colour model from: a file, or training on the current frame. */
#ifndef TARSIER_CLI_MODELS_H
#define TARSIER_CLI_MODELS_H

#include "board/cli/job.h"
#include "board/cli/options.h"
#include "board/cli/samples.h"

/* --samples, --labels and --classes, of which a run takes one. */
extern const cli_option training_options[];

/* Wrong usage if one of them was given together with the option `name`. */
void forbid_training_with(const char *name);

/* Can be a command's configure(). */
void check_training_options(cli_job *job);

/* Whether --classes has changed since train_model(). */
bool has_training_changed(void);

/* Reads the file that they name, before any frame is taken. */
void prepare_training(const cli_job *job);

/* Takes the samples from the rest of a text instead. */
void prepare_training_from(text_file *text);

/* Trains on the whole of the current frame, whatever the region. */
tsr_model *train_model(cli_job *job);

tsr_model *load_model(cli_job *job, const char *path);

/* Adds the classes that were regularised to the frame's summary and JSON. */
void report_regularized(cli_job *job, const tsr_model *model);

#endif
