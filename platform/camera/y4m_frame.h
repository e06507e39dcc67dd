/* Where the planes of a stored Y4M frame lie, and the image that they make. */
#ifndef TARSIER_CAMERA_Y4M_FRAME_H
#define TARSIER_CAMERA_Y4M_FRAME_H

#include "platform/camera/y4m_header.h"

typedef struct tsr_y4m_planes {
    size_t luma_stride, chroma_stride;
    uint64_t luma_bytes, chroma_bytes; /* of one plane */
    uint64_t bytes;                    /* of the frame */
} tsr_y4m_planes;

/* `padded` is GStreamer's layout in memory: rows of a multiple of 4 bytes, and an even count of
 * them in 4:2:0. */
tsr_y4m_planes tsr_y4m_measure(const tsr_y4m_header *header, bool padded);

/* The room that tsr_y4m_view() needs after the frame, for chroma that is not stored as 4:2:0. */
uint64_t tsr_y4m_spare_bytes(const tsr_y4m_header *header);

/* Call it once for a frame, whose pixels it may change. */
tsr_image tsr_y4m_view(const tsr_y4m_header *header, const tsr_y4m_planes *planes, uint8_t *frame);

#endif
