/* Makes the start of a thread fail, in a program that is linked by tarsier_watch_threads(). */
#ifndef TARSIER_TESTS_SUPPORT_THREADS_H
#define TARSIER_TESTS_SUPPORT_THREADS_H

/* Lets that many threads start, and refuses the next one. */
void refuse_thread_after(int count);

/* How many were started and have not been joined. */
int unjoined_threads(void);

#endif
