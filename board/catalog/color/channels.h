/* What the entries for a channel in and out share. */
#ifndef TARSIER_CATALOG_COLOR_CHANNELS_H
#define TARSIER_CATALOG_COLOR_CHANNELS_H

#include "board/catalog/call.h"

extern const catalog_params catalog_channel_params;

/* Gives the grey image the size of the call's channel in the other. */
void catalog_shape_channel(const catalog_call *call, const tsr_image *color, tsr_image *gray);

#endif
