/* The public test data, in the folder that TARSIER_TEST_DATA names. Any of it may be absent. */
#ifndef TARSIER_TESTS_SUPPORT_DATA_H
#define TARSIER_TESTS_SUPPORT_DATA_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

/* Whether the data has this file or folder, such as "lanes". Makes TARSIER_TEST_DATA absolute, so
 * that it still holds in a scratch folder. */
bool has_test_data(const char *name);

/* Says what is absent, and gives main()'s result as skip_suite() does. */
int skip_without_test_data(const char *name);

TSR_END_DECLS

#endif
