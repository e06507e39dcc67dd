/* Building programs when they are first needed. */
#include "cl/runtime/program.h"

#include "cl/runtime/cache.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static tsr_status report_failed_build(tsr_context *context, const tsr_cl_program *program)
{
    const tsr_cl_device *device = context->opencl;
    size_t bytes = 0;
    (void)device->cl.GetProgramBuildInfo(program->handle, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                         &bytes);
    char *log = tsr_cl_allocate(context, bytes + 1);
    if (log)
        (void)device->cl.GetProgramBuildInfo(program->handle, device->id, CL_PROGRAM_BUILD_LOG,
                                             bytes, log, NULL);
    for (char *line_end = log; line_end && (line_end = strchr(line_end, '\n')) != NULL;)
        *line_end = ' ';
    tsr_set_error(&context->error, "the driver could not build %s.cl: %s", program->source->file,
                  log && *log ? log : "it gave no log");
    tsr_cl_free(context, log);
    return TSR_ERROR_DEVICE;
}

static tsr_status build_from_source(tsr_context *context, tsr_cl_program *program)
{
    const tsr_cl_device *device = context->opencl;
    tsr_cl_source source = *program->source;
    cl_int code = CL_SUCCESS;
    program->handle = device->cl.CreateProgramWithSource(device->context, source.part_count,
                                                         source.parts, NULL, &code);
    TSR_TRY(tsr_cl_check(&context->error, code, "create a program"));
    code = device->cl.BuildProgram(program->handle, 1, &device->id, program->options, NULL, NULL);
    if (code == CL_BUILD_PROGRAM_FAILURE)
        return report_failed_build(context, program);
    return tsr_cl_check(&context->error, code, "build a program");
}

static bool build_from_cache(tsr_context *context, tsr_cl_program *program)
{
    const tsr_cl_device *device = context->opencl;
    size_t bytes = 0;
    void *entry = tsr_cl_load_entry(context, program->key, &bytes);
    if (!entry)
        return false;
    const unsigned char *binary = entry;
    program->handle = device->cl.CreateProgramWithBinary(device->context, 1, &device->id, &bytes,
                                                         &binary, NULL, NULL);
    tsr_cl_free(context, entry);
    return program->handle && device->cl.BuildProgram(program->handle, 1, &device->id,
                                                      program->options, NULL, NULL) == CL_SUCCESS;
}

static void store_binary(tsr_context *context, const tsr_cl_program *program)
{
    const tsr_cl_device *device = context->opencl;
    size_t bytes = 0;
    if (!*device->cache_folder ||
        device->cl.GetProgramInfo(program->handle, CL_PROGRAM_BINARY_SIZES, sizeof bytes, &bytes,
                                  NULL) != CL_SUCCESS ||
        bytes == 0)
        return;
    void *binary = tsr_cl_allocate(context, bytes);
    if (binary && device->cl.GetProgramInfo(program->handle, CL_PROGRAM_BINARIES, sizeof binary,
                                            &binary, NULL) == CL_SUCCESS)
        tsr_cl_store_entry(context, program->key, binary, bytes);
    tsr_cl_free(context, binary);
}

static void release_program(tsr_context *context, tsr_cl_program *program)
{
    const tsr_cl_driver *cl = &context->opencl->cl;
    while (program->kernels) {
        tsr_cl_kernel *kernel = program->kernels;
        program->kernels = kernel->next;
        (void)cl->ReleaseKernel(kernel->handle);
        tsr_cl_free(context, kernel);
    }
    if (program->handle)
        (void)cl->ReleaseProgram(program->handle);
    tsr_cl_free(context, program);
}

void tsr_cl_release_programs(tsr_context *context)
{
    while (context->opencl->programs) {
        tsr_cl_program *program = context->opencl->programs;
        context->opencl->programs = program->next;
        release_program(context, program);
    }
}

static tsr_status create_kernel(tsr_context *context, const tsr_cl_program *program,
                                tsr_cl_kernel *kernel)
{
    const tsr_cl_device *device = context->opencl;
    cl_int code = CL_SUCCESS;
    kernel->handle = device->cl.CreateKernel(program->handle, kernel->name, &code);
    TSR_TRY(tsr_cl_check(&context->error, code, "create a kernel"));
    size_t limit = 0;
    code = device->cl.GetKernelWorkGroupInfo(kernel->handle, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                                             sizeof limit, &limit, NULL);
    if (code != CL_SUCCESS)
        (void)device->cl.ReleaseKernel(kernel->handle);
    kernel->group_limit = tsr_max(1, (int32_t)limit);
    return tsr_cl_check(&context->error, code, "ask a kernel for its limits");
}

static void load_tuning(tsr_context *context, tsr_cl_kernel *kernel)
{
    size_t bytes = 0;
    void *saved = tsr_cl_load_entry(context, kernel->key, &bytes);
    if (saved && bytes == sizeof kernel->tuned)
        memcpy(kernel->tuned, saved, bytes);
    tsr_cl_free(context, saved);
}

static tsr_status add_kernel(tsr_context *context, tsr_cl_program *program, const char *name)
{
    tsr_cl_kernel *kernel = tsr_cl_allocate(context, sizeof *kernel);
    if (!kernel)
        return TSR_ERROR_MEMORY;
    kernel->name = name;
    kernel->key = tsr_cl_hash_text(program->key, name);
    const tsr_status status = create_kernel(context, program, kernel);
    if (status != TSR_OK) {
        tsr_cl_free(context, kernel);
        return status;
    }
    kernel->next = program->kernels;
    program->kernels = kernel;
    load_tuning(context, kernel);
    /* Mali compiles when a kernel is created, so only now is the binary worth keeping. */
    if (program->is_from_source)
        store_binary(context, program);
    return TSR_OK;
}

/* Builds the program and its first kernel: from the cache if that works, else from source. */
static tsr_status build(tsr_context *context, tsr_cl_program *program, const char *name)
{
    const tsr_cl_device *device = context->opencl;
    uint64_t key = tsr_cl_hash_text(0, device->info.name);
    key = tsr_cl_hash_text(key, device->info.description);
    for (cl_uint i = 0; i < program->source->part_count; i++)
        key = tsr_cl_hash_text(key, program->source->parts[i]);
    program->key = tsr_cl_hash_text(key, program->options);

    if (build_from_cache(context, program) && add_kernel(context, program, name) == TSR_OK)
        return TSR_OK;
    if (program->handle)
        (void)device->cl.ReleaseProgram(program->handle);
    program->is_from_source = true;
    TSR_TRY(build_from_source(context, program));
    return add_kernel(context, program, name);
}

static tsr_status add_program(tsr_context *context, const char *file,
                              const char options[TSR_CL_MAX_OPTIONS], const char *name)
{
    const tsr_cl_source *source = tsr_cl_sources;
    while (source->file && strcmp(source->file, file) != 0)
        source++;
    if (!source->file)
        return TSR_FAIL(&context->error, TSR_ERROR_UNSUPPORTED, "this build lacks %s.cl", file);
    tsr_cl_program *program = tsr_cl_allocate(context, sizeof *program);
    if (!program)
        return TSR_ERROR_MEMORY;
    program->source = source;
    memcpy(program->options, options, sizeof program->options);
    const tsr_status status = build(context, program, name);
    if (status != TSR_OK) {
        release_program(context, program);
        return status;
    }
    program->next = context->opencl->programs;
    context->opencl->programs = program;
    return TSR_OK;
}

static tsr_status find_kernel(tsr_context *context, const char *file, const char *name,
                              const char options[TSR_CL_MAX_OPTIONS], tsr_cl_kernel **found)
{
    tsr_cl_program *program = context->opencl->programs;
    while (program &&
           (strcmp(program->source->file, file) != 0 || strcmp(program->options, options) != 0))
        program = program->next;
    if (!program) {
        TSR_TRY(add_program(context, file, options, name));
        program = context->opencl->programs;
    }
    for (*found = program->kernels; *found; *found = (*found)->next)
        if (strcmp((*found)->name, name) == 0)
            return TSR_OK;
    TSR_TRY(add_kernel(context, program, name));
    *found = program->kernels;
    return TSR_OK;
}

tsr_cl_kernel *tsr_cl_find_kernel(tsr_cl_call *call, const char *file, const char *name,
                                  const char *options, ...)
{
    if (call->status != TSR_OK)
        return NULL;
    /* Without warnings the log starts with what is wrong, and no driver prints any. */
    char text[TSR_CL_MAX_OPTIONS] = "-cl-std=CL1.2 -w ";
    const size_t used = strlen(text);
    va_list values;
    va_start(values, options);
    (void)vsnprintf(text + used, sizeof text - used, options, values);
    va_end(values);

    tsr_cl_kernel *kernel = NULL;
    call->status = find_kernel(call->context, file, name, text, &kernel);
    return kernel;
}
