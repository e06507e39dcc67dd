#include "tests/opencl/shim.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED shim_state shim;
static tsr_cl_driver real;
static cl_device_id behind_gpu;
#define PRETEND_GPU ((cl_device_id)(void *)&behind_gpu)

static void find(const char *name, void *function)
{
    void *address = dlsym(real.library, name);
    memcpy(function, &address, sizeof address);
}

#define FIND(name) find("cl" #name, &real.name);
__attribute__((constructor)) static void load_real_driver(void)
{
    /* Oclgrind is already in the program. */
    const char *path = dlsym(dlopen(NULL, RTLD_NOW), "clGetPlatformIDs") ? NULL : "libOpenCL.so.1";
    real.library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (real.library) {
        TSR_FOR_EACH_CL_FUNCTION(FIND)
    }
}

/* Counts a call, and gives the code that it is to fail with. */
static cl_int enter(shim_call call)
{
    shim.calls[call]++;
    shim.calls[CALL_ANY]++;
    if (!real.library)
        return CL_INVALID_PLATFORM;
    if (shim.failing_call != call && shim.failing_call != CALL_ANY)
        return CL_SUCCESS;
    const int count = shim.calls[shim.failing_call];
    const bool fails =
        count == shim.failing_count || (shim.keeps_failing && count > shim.failing_count);
    return fails ? shim.failing_code : CL_SUCCESS;
}

static bool may_create(shim_call call, cl_int *code)
{
    const cl_int failure = enter(call);
    if (code)
        *code = failure;
    return failure == CL_SUCCESS;
}

static void *created(void *object)
{
    shim.live_objects += object != NULL;
    return object;
}

static cl_device_id unmasked(cl_device_id device)
{
    return device == PRETEND_GPU ? behind_gpu : device;
}

static cl_int answer(const void *value, size_t bytes, size_t capacity, void *out, size_t *size)
{
    if (out && capacity < bytes)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, bytes);
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}

static void note_read(size_t bytes)
{
    shim.bytes_to_host += bytes;
    shim.largest_read = bytes > shim.largest_read ? bytes : shim.largest_read;
}

static void note_launch(const size_t *items, const size_t *group)
{
    const size_t groups = items[0] / group[0] * (items[1] / group[1]);
    shim.most_groups = groups > shim.most_groups ? groups : shim.most_groups;
    memcpy(shim.last_group, group, sizeof shim.last_group);
}

/* The entry of shim.imported_by_arm that holds `buffer`, or NULL. */
static cl_mem *find_imported(const void *buffer)
{
    for (size_t i = 0; i < MAX_IMPORTED; i++)
        if (shim.imported_by_arm[i] == buffer)
            return &shim.imported_by_arm[i];
    return NULL;
}

/* As cl_arm_import_memory before 1.1 does for every command but a kernel's launch. */
#define REFUSE_IMPORTED(buffer) \
    if (find_imported(buffer))  \
    return CL_INVALID_OPERATION

/* Labels give the functions their exported names, apart from the declarations in <CL/cl.h>. */
#define DEFINE(type, name, parameters)                        \
    EXPORTED type shim_##name parameters __asm__("cl" #name); \
    type shim_##name parameters

#define FORWARD(name, parameters, arguments, ...)       \
    DEFINE(cl_int, name, parameters)                    \
    {                                                   \
        const cl_int failure = enter(CALL_##name);      \
        __VA_ARGS__;                                    \
        return failure ? failure : real.name arguments; \
    }

#define CREATE(type, name, parameters, arguments)                                   \
    DEFINE(type, name, parameters)                                                  \
    {                                                                               \
        return may_create(CALL_##name, code) ? created(real.name arguments) : NULL; \
    }

/* The object goes even if the call is said to fail, as on a lost device. */
#define RELEASE(type, name)                        \
    DEFINE(cl_int, name, (type object))            \
    {                                              \
        const cl_int failure = enter(CALL_##name); \
        cl_mem *imported = find_imported(object);  \
        if (imported)                              \
            *imported = NULL;                      \
        shim.live_objects--;                       \
        const cl_int code = real.name(object);     \
        return failure ? failure : code;           \
    }

#define EVENTS cl_uint wait_count, const cl_event *waits, cl_event *event
#define PASS_EVENTS wait_count, waits, event
#define INFO cl_uint what, size_t capacity, void *out, size_t *size
#define PASS_INFO what, capacity, out, size
#define RECTANGLE                                                                  \
    cl_command_queue queue, cl_mem buffer, cl_bool blocks, const size_t *origin,   \
        const size_t *host_origin, const size_t *region, size_t row, size_t slice, \
        size_t host_row, size_t host_slice
#define PASS_RECTANGLE \
    queue, buffer, blocks, origin, host_origin, region, row, slice, host_row, host_slice

/* clang-format off */
FORWARD(GetPlatformIDs, (cl_uint most, cl_platform_id *platforms, cl_uint *count),
        (most, platforms, count), )
FORWARD(BuildProgram, (cl_program program, cl_uint count, const cl_device_id *devices,
                       const char *options, void (*notify)(cl_program, void *), void *user),
        (program, count, devices, options, notify, user), )
FORWARD(GetProgramInfo, (cl_program program, INFO), (program, PASS_INFO), )
FORWARD(GetProgramBuildInfo, (cl_program program, cl_device_id device, INFO),
        (program, device, PASS_INFO), )
FORWARD(GetKernelWorkGroupInfo, (cl_kernel kernel, cl_device_id device, INFO),
        (kernel, device, PASS_INFO),
        if (shim.group_limit) return answer(&shim.group_limit, sizeof(size_t), capacity, out, size))
FORWARD(SetKernelArg, (cl_kernel kernel, cl_uint index, size_t bytes, const void *value),
        (kernel, index, bytes, value), )
FORWARD(EnqueueNDRangeKernel, (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                               const size_t *offset, const size_t *items, const size_t *group,
                               EVENTS),
        (queue, kernel, dimensions, offset, items, group, PASS_EVENTS),
        if (shim.group_limit && group[0] * group[1] > shim.group_limit)
            return CL_INVALID_WORK_GROUP_SIZE;
        note_launch(items, group))
FORWARD(EnqueueFillBuffer, (cl_command_queue queue, cl_mem buffer, const void *pattern,
                            size_t pattern_bytes, size_t offset, size_t bytes, EVENTS),
        (queue, buffer, pattern, pattern_bytes, offset, bytes, PASS_EVENTS), REFUSE_IMPORTED(buffer))
FORWARD(EnqueueReadBuffer, (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t bytes, void *host, EVENTS),
        (queue, buffer, blocks, offset, bytes, host, PASS_EVENTS),
        REFUSE_IMPORTED(buffer); note_read(bytes))
FORWARD(EnqueueWriteBuffer, (cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                             size_t bytes, const void *host, EVENTS),
        (queue, buffer, blocks, offset, bytes, host, PASS_EVENTS), REFUSE_IMPORTED(buffer))
FORWARD(EnqueueReadBufferRect, (RECTANGLE, void *host, EVENTS), (PASS_RECTANGLE, host, PASS_EVENTS),
        REFUSE_IMPORTED(buffer); note_read(region[0] * region[1]))
FORWARD(EnqueueWriteBufferRect, (RECTANGLE, const void *host, EVENTS),
        (PASS_RECTANGLE, host, PASS_EVENTS), REFUSE_IMPORTED(buffer))
FORWARD(EnqueueUnmapMemObject, (cl_command_queue queue, cl_mem buffer, void *host, EVENTS),
        (queue, buffer, host, PASS_EVENTS), REFUSE_IMPORTED(buffer))
FORWARD(Flush, (cl_command_queue queue), (queue), if (shim.flush_waits) real.Finish(queue))
/* The real work ends in any case, so that none is left when the test program does. */
FORWARD(Finish, (cl_command_queue queue), (queue), if (failure) real.Finish(queue))

CREATE(cl_context, CreateContext, (const cl_context_properties *properties, cl_uint count,
                                   const cl_device_id *devices,
                                   void (*notify)(const char *, const void *, size_t, void *),
                                   void *user, cl_int *code),
       (properties, count, (cl_device_id[]){unmasked(devices[0])}, notify, user, code))
CREATE(cl_command_queue, CreateCommandQueue, (cl_context context, cl_device_id device,
                                              cl_command_queue_properties properties, cl_int *code),
       (context, unmasked(device), properties, code))
CREATE(cl_mem, CreateBuffer, (cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                              cl_int *code),
       (context, flags, bytes, host, code))
CREATE(cl_program, CreateProgramWithSource, (cl_context context, cl_uint count, const char **texts,
                                             const size_t *lengths, cl_int *code),
       (context, shim.spoils_sources ? 1 : count,
        shim.spoils_sources ? (const char *[]){"kernel void k(void) { no_such_name; }"} : texts,
        lengths, code))
CREATE(cl_program, CreateProgramWithBinary, (cl_context context, cl_uint count,
                                             const cl_device_id *devices, const size_t *lengths,
                                             const unsigned char **binaries, cl_int *codes,
                                             cl_int *code),
       (context, count, devices, lengths, binaries, codes, code))
CREATE(cl_kernel, CreateKernel, (cl_program program, const char *name, cl_int *code),
       (program, name, code))

RELEASE(cl_context, ReleaseContext)
RELEASE(cl_command_queue, ReleaseCommandQueue)
RELEASE(cl_mem, ReleaseMemObject)
RELEASE(cl_program, ReleaseProgram)
RELEASE(cl_kernel, ReleaseKernel)
/* clang-format on */

DEFINE(void *, EnqueueMapBuffer,
       (cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t offset,
        size_t bytes, EVENTS, cl_int *code))
{
    if (!may_create(CALL_EnqueueMapBuffer, code))
        return NULL;
    if (find_imported(buffer)) {
        *code = CL_INVALID_OPERATION;
        return NULL;
    }
    note_read(bytes);
    return real.EnqueueMapBuffer(queue, buffer, blocks, flags, offset, bytes, PASS_EVENTS, code);
}

DEFINE(cl_int, GetDeviceIDs,
       (cl_platform_id platform, cl_device_type type, cl_uint most, cl_device_id *devices,
        cl_uint *count))
{
    cl_int code = enter(CALL_GetDeviceIDs);
    if (code == CL_SUCCESS)
        code = real.GetDeviceIDs(platform, type, most, devices, count);
    if (code == CL_SUCCESS && shim.adds_gpu && *count > 0 && *count < most) {
        behind_gpu = devices[0];
        devices[(*count)++] = PRETEND_GPU;
    }
    return code;
}

DEFINE(cl_int, GetDeviceInfo, (cl_device_id device, INFO))
{
    const cl_int failure = enter(CALL_GetDeviceInfo);
    if (failure)
        return failure;
    if (shim.adds_gpu && what == CL_DEVICE_TYPE) {
        const cl_device_type type = device == PRETEND_GPU ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
        return answer(&type, sizeof type, capacity, out, size);
    }
    if (shim.has_own_memory && what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        return answer(&(cl_bool){CL_FALSE}, sizeof(cl_bool), capacity, out, size);
    const char *text = NULL;
    if (what == CL_DEVICE_NAME && device == PRETEND_GPU)
        text = "Pretend GPU";
    if (what == CL_DEVICE_EXTENSIONS)
        text = shim.extensions;
    if (what == CL_DEVICE_PROFILE)
        text = shim.profile;
    if (what == CL_DRIVER_VERSION)
        text = shim.version;
    return text ? answer(text, strlen(text) + 1, capacity, out, size)
                : real.GetDeviceInfo(unmasked(device), PASS_INFO);
}

/* Any file stands in for a dma-buf. The mapping stays, as the driver frees its buffer later. */
static cl_mem import_file(cl_context context, int descriptor, size_t bytes, cl_int *code)
{
    if (!may_create(CALL_IMPORT, code))
        return NULL;
    void *pixels = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (pixels == MAP_FAILED)
        return NULL;
    return created(real.CreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, pixels, code));
}

static cl_mem import_arm(cl_context context, cl_mem_flags flags, const intptr_t *properties,
                         void *descriptor, size_t bytes, cl_int *code)
{
    const bool is_right = flags == CL_MEM_READ_ONLY && properties[0] == CL_IMPORT_TYPE_ARM &&
                          properties[1] == CL_IMPORT_TYPE_DMA_BUF_ARM && properties[2] == 0;
    cl_mem *free_entry = find_imported(NULL);
    if (!is_right || !free_entry)
        return NULL;
    *free_entry = import_file(context, *(int *)descriptor, bytes, code);
    return *free_entry;
}

DEFINE(cl_mem, CreateBufferWithProperties,
       (cl_context context, const cl_ulong *properties, cl_mem_flags flags, size_t bytes,
        const void *host, cl_int *code))
{
    const bool is_right = flags == CL_MEM_READ_ONLY && !host &&
                          properties[0] == CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR &&
                          properties[2] == 0;
    cl_mem buffer = is_right ? import_file(context, (int)properties[1], bytes, code) : NULL;
    if (buffer)
        close((int)properties[1]);
    return buffer;
}

static cl_int hand_over(shim_call call, cl_command_queue queue, cl_uint count,
                        const cl_mem *buffers, EVENTS)
{
    const bool is_right = queue && count == 1 && buffers[0] && wait_count == 0 && !waits && !event;
    return is_right ? enter(call) : CL_INVALID_VALUE;
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *buffers, EVENTS)
{
    return hand_over(CALL_ACQUIRE, queue, count, buffers, PASS_EVENTS);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *buffers, EVENTS)
{
    return hand_over(CALL_RELEASE, queue, count, buffers, PASS_EVENTS);
}

DEFINE(void *, GetExtensionFunctionAddressForPlatform, (cl_platform_id platform, const char *name))
{
    void (*function)(void) = NULL;
    if (platform && strcmp(name, "clImportMemoryARM") == 0)
        function = (void (*)(void))import_arm;
    if (platform && strcmp(name, "clEnqueueAcquireExternalMemObjectsKHR") == 0)
        function = (void (*)(void))acquire;
    if (platform && strcmp(name, "clEnqueueReleaseExternalMemObjectsKHR") == 0)
        function = (void (*)(void))release;
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}
