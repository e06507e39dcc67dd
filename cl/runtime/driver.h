/* The OpenCL library, loaded at run time so that one binary starts with and without it. */
#ifndef TARSIER_CL_DRIVER_H
#define TARSIER_CL_DRIVER_H

#include "core/base/common.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

/* clang-format off */
#define TSR_FOR_EACH_CL_FUNCTION(DO) \
    DO(GetPlatformIDs) DO(GetDeviceIDs) DO(GetDeviceInfo) \
    DO(GetExtensionFunctionAddressForPlatform) \
    DO(CreateContext) DO(ReleaseContext) DO(CreateCommandQueue) DO(ReleaseCommandQueue) \
    DO(CreateBuffer) DO(ReleaseMemObject) \
    DO(CreateProgramWithSource) DO(CreateProgramWithBinary) DO(BuildProgram) DO(ReleaseProgram) \
    DO(GetProgramInfo) DO(GetProgramBuildInfo) \
    DO(CreateKernel) DO(ReleaseKernel) DO(GetKernelWorkGroupInfo) DO(SetKernelArg) \
    DO(EnqueueNDRangeKernel) DO(EnqueueFillBuffer) \
    DO(EnqueueReadBuffer) DO(EnqueueWriteBuffer) \
    DO(EnqueueReadBufferRect) DO(EnqueueWriteBufferRect) \
    DO(EnqueueMapBuffer) DO(EnqueueUnmapMemObject) DO(Flush) DO(Finish)
/* clang-format on */

#define TSR_CL_FUNCTION_FIELD(name) __typeof__(cl##name) *name; /* NOLINT(*-macro-parentheses) */
typedef struct tsr_cl_driver {
    void *library;
    TSR_FOR_EACH_CL_FUNCTION(TSR_CL_FUNCTION_FIELD)
} tsr_cl_driver;

/* Opens the library that TARSIER_OPENCL_LIBRARY names, or else the system's. */
tsr_status tsr_cl_load_driver(tsr_cl_driver *driver, tsr_error *error);
void tsr_cl_unload_driver(tsr_cl_driver *driver);

/* A variable of the environment; NULL in a set-user-ID program, as these name code to run. */
const char *tsr_cl_setting(const char *name);

/* Turns the result of a driver's call into a status. `action` completes "could not ...". */
tsr_status tsr_cl_check(tsr_error *error, cl_int code, const char *action);

#endif
