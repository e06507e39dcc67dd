/* The first line of a Y4M stream. */
#ifndef TARSIER_CAMERA_Y4M_HEADER_H
#define TARSIER_CAMERA_Y4M_HEADER_H

#include "platform/common/errors.h"
#include "platform/common/signature.h"

#define TSR_Y4M_FRAME_MARK "FRAME"

/* Our own: the format has no field for the colour matrix. */
#define TSR_Y4M_BT601_FIELD "XMATRIX=BT601"
#define TSR_Y4M_BT709_FIELD "XMATRIX=BT709"

typedef struct tsr_y4m_layout {
    const char *tag;
    tsr_format format; /* in which frames are delivered */
    int32_t chroma_step_x, chroma_step_y;
    int32_t planes;
    int32_t bits;
} tsr_y4m_layout;

typedef struct tsr_y4m_header {
    int32_t width, height;
    double fps; /* 0 if unknown */
    tsr_color_space color_space;
    tsr_y4m_layout layout;
    bool says_limited;      /* grey is full range unless it does */
    bool is_from_gstreamer; /* by the order of its fields, which no other writer shares */
} tsr_y4m_header;

/* Parses what follows the signature, cutting the text into pieces as it goes. */
tsr_status tsr_y4m_parse_header(char *fields, uint64_t max_pixels, tsr_y4m_header *header,
                                tsr_error *error);

#endif
