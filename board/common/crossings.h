/* Counts the blobs that cross a line, in each direction. */
#ifndef TARSIER_COMMON_CROSSINGS_H
#define TARSIER_COMMON_CROSSINGS_H

#include "board/common/blobs.h"

typedef struct counting_line {
    double x0, y0, x1, y1;
} counting_line;

/* Where a track was last well clear of the line. */
typedef struct line_sighting {
    uint64_t id;
    float across, along;
} line_sighting;

/* Zeroed at first. */
typedef struct crossing_counter {
    counting_line line;
    uint64_t counts[2]; /* left and right; for a line that is nearer to level, up and down */
    line_sighting last[TSR_MAX_BLOB_TRACKS]; /* by the remainder of the id */
} crossing_counter;

/* "X0,Y0,X1,Y1", whose ends must differ. */
bool parse_line(const char *text, counting_line *line);

/* `name` is the frame's, for the message. */
void require_line_in_frame(counting_line line, const tsr_image *frame, const char *name);

/* After give_ids(). A new scene or another line starts from 0. */
void count_crossings(crossing_counter *counter, counting_line line, const blob_list *list,
                     const tsr_image *frame, bool is_new_scene);

typedef struct crossing_summary {
    char text[64]; /* such as "3 left, 2 right" */
} crossing_summary;

crossing_summary summarize_crossings(const crossing_counter *counter);
void put_crossings(json_object *result, const crossing_counter *counter);
void draw_crossings(const tsr_image *canvas, const crossing_counter *counter);

#endif
