/* What a block of C in the manual may use without declaring it, unless it starts with #include. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tarsier/camera.h>
#include <tarsier/io.h>
#include <tarsier/scene.h>
#include <tarsier/tarsier.h>
#include <tarsier/video.h>

extern tsr_context *context;
extern tsr_error error;
extern tsr_count count;
extern tsr_lens lens;

extern void *pixels;
extern int32_t width, height;
extern ptrdiff_t stride;
extern tsr_image image, frame, gray, source, destination, mask;
extern tsr_image dx, dy, edges, labels, marks, scores, sharp, smooth, spare;

extern tsr_blob blobs[];
extern tsr_corner corners[];
extern tsr_position before[], after[];
extern tsr_sample samples[];
extern size_t sample_count;
