/* The module links none of Tarsier's libraries, so common/errors.c needs this stand-in. Causes
 * reach the caller through the `error` that the module is always given. */
#include <tarsier/status.h>

tsr_error *tsr_thread_error(void)
{
    static _Thread_local tsr_error unread;
    return &unread;
}
