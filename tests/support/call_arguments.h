/* Turns a case of the catalogue into any other call of its operation, sound or not. Each choice is
 * a statement of its own, since C leaves the order of arguments open. */
#ifndef TARSIER_TESTS_SUPPORT_CALL_ARGUMENTS_H
#define TARSIER_TESTS_SUPPORT_CALL_ARGUMENTS_H

#include "tests/support/call.h"

/* After catalog_begin(): varies the parameters, and lends the images and lists. */
void choose_arguments(call *at, catalog_call *made);

/* After catalog_prepare(): varies the items of the input lists. */
void vary_items(call *at, catalog_call *made);

/* Last: now and then the function's parameters are NULL, or have a wrong size. */
void spoil_params(call *at, catalog_call *made);

#endif
