/* A context of one thread, for making inputs and for suites that need no other. */
#ifndef TARSIER_TESTS_SUPPORT_CONTEXTS_H
#define TARSIER_TESTS_SUPPORT_CONTEXTS_H

#include "tests/support/test.h"

TSR_BEGIN_DECLS

tsr_context *one_thread_context(void);

/* These give a group of tests such a context as its state. */
int open_one_context(void **state);
int close_one_context(void **state);

TSR_END_DECLS

#endif
