/* The line counter, from the text of its setting to its fields and its overlay. */
#ifndef TARSIER_COMMON_CROSSINGS_H
#define TARSIER_COMMON_CROSSINGS_H

#include "board/common/blobs.h"

typedef struct counting_line {
    double x0, y0, x1, y1;
} counting_line;

/* Zeroed at first. */
typedef struct crossing_counter {
    counting_line line;
    tsr_line_counter *counter;
} crossing_counter;

void free_crossings(crossing_counter *counter);

/* "X0,Y0,X1,Y1", whose ends must differ. */
bool parse_line(const char *text, counting_line *line);

/* `name` is the frame's, for the message. */
void require_line_in_frame(counting_line line, const tsr_image *frame, const char *name);

/* After give_ids(). A new scene or another line starts from 0. */
void count_crossings(tsr_context *context, crossing_counter *counter, counting_line line,
                     const blob_list *list, const tsr_image *frame, bool is_new_scene);

typedef struct crossing_summary {
    char text[64]; /* such as "3 left, 2 right" */
} crossing_summary;

crossing_summary summarize_crossings(const crossing_counter *counter);
void put_crossings(json_object *result, const crossing_counter *counter);
void draw_crossings(const tsr_image *canvas, const crossing_counter *counter);

#endif
