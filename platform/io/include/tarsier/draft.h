/* Outputs that are worth having even if they are never finished, such as recordings. Link with
 * tarsier_io. */
#ifndef TARSIER_DRAFT_H
#define TARSIER_DRAFT_H

#include <tarsier/io.h>

TSR_BEGIN_DECLS

/* Where an output to "rec.mp4" lies until it is committed, and stays after a power cut. A draft
 * never takes the name of another file: "rec.partial-2.mp4" follows "rec.partial.mp4". */
typedef enum tsr_draft {
    TSR_DRAFT_HIDDEN = 0,  /* ".tarsier-PID-N", as with tsr_output_open() */
    TSR_DRAFT_PARTIAL = 1, /* "rec.partial.mp4" */
    TSR_DRAFT_IN_PLACE = 2 /* "rec.mp4" itself, or as above if that name is taken */
} tsr_draft;

/* tsr_output_open() with a choice of draft. If tsr_output_commit() fails, one that is not hidden is
 * salvaged, and the error says where. */
TSR_API tsr_status tsr_output_open_draft(const char *path, tsr_draft draft, tsr_output **output,
                                         tsr_error *error);

/* The file that is being written, or NULL for a pipe or device. Belongs to the output. */
TSR_API const char *tsr_output_draft_path(const tsr_output *output);

/* Ends an unfinished output and keeps what was written, even after a failed write. It gets its own
 * name if that is free; an older file stays, and so does the draft's name. `path` receives the name
 * that it has, or "" for a pipe or device. Frees the output, whatever the status. */
TSR_API tsr_status tsr_output_salvage(tsr_output *output, char *path, size_t capacity,
                                      tsr_error *error);

TSR_END_DECLS

#endif
