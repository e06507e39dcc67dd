/* What the entries that make and use colour models share. */
#ifndef TARSIER_CATALOG_COLOR_SHARED_H
#define TARSIER_CATALOG_COLOR_SHARED_H

#include "board/catalog/call.h"

extern const catalog_object catalog_model;
extern const catalog_params catalog_train_params, catalog_model_setup;

/* A `prepare` that trains the first object on the picture. catalog_model_setup is params[1]. */
tsr_status catalog_prepare_model(catalog_call *call);

#endif
