/* The emulated program brackets the code to be counted with system calls on these descriptors.
 * They fail harmlessly, and the plugin sees them pass. */
#ifndef TESTS_BENCH_QEMU_MARKS_H
#define TESTS_BENCH_QEMU_MARKS_H

enum {
    MARK_START = -0x54535201,
    MARK_STOP = -0x54535202
};

#endif
