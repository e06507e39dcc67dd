/* The benchmark cases. Each file of cases/ lists those of one operation, and every way of measuring
 * goes through that one list. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <tarsier/tarsier.h>

TSR_BEGIN_DECLS

/* One case at work. Its peer reads the input and results from here, to check that both did the
 * same work. */
typedef struct bench {
    tsr_context *context;
    int32_t argument; /* the case's */
    int32_t margin;   /* pixels before each row of bench_image(), which put it out of alignment */
    tsr_image rgb;    /* the picture */
    tsr_image input;  /* the picture in grey, unless set_up puts something else here */
    tsr_image outputs[2];
    void *list; /* for results that are no image */
    tsr_count count;
    void *state; /* for whatever else the case needs */
    struct bench_block *blocks;
} bench;

typedef struct bench_case {
    const char *name;               /* the operation, then its variant: "harris-5" */
    void (*set_up)(bench *self);    /* not measured */
    tsr_status (*run)(bench *self); /* must do the same work each time */
    int32_t argument;               /* tells apart the cases that share these functions */
    bool is_extra;                  /* run only by the sweeps for cliffs, or if named in full */
    double target_instructions;     /* per pixel on AArch64 at 640x480; 0 for none */
    double target_speed_up;         /* over OpenCV 5.0 on x86-64 at 1920x1080; 0 for none */
    void (*tear_down)(bench *self); /* may be NULL */
} bench_case;

/* Zeroed memory, and an image of the picture's size, that last until the case is over. */
void *bench_allocate(bench *self, size_t bytes);
tsr_image bench_image(bench *self, tsr_format format);

/* Ends the program with the context's error text unless `status` is TSR_OK. */
void bench_require(const bench *self, tsr_status status);

void bench_register(const bench_case *cases, size_t count);

/* Ends a file of cases/, and adds its array of cases to the list. */
#define BENCH_CASES(cases)                                         \
    __attribute__((constructor)) static void register_cases(void)  \
    {                                                              \
        bench_register(cases, sizeof(cases) / sizeof((cases)[0])); \
    }

TSR_END_DECLS

#endif
