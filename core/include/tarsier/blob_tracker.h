/* Ids for blobs across frames. */
#ifndef TARSIER_BLOB_TRACKER_H
#define TARSIER_BLOB_TRACKER_H

#include <tarsier/image.h>

#endif
