// A layer under which a driver behaves like a GPU: a kernel allows fewer work-items than its
// device, and a large local array or required size fails the build.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <string.h>

enum { kernelLimit = 4 };

static struct _cl_icd_dispatch below, calls;

static cl_int getKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_uint name,
                                     size_t size, void* value, size_t* needed) {
  const cl_int status = below.clGetKernelWorkGroupInfo(kernel, device, name, size, value, needed);
  if (name == CL_KERNEL_WORK_GROUP_SIZE && value)
    *(size_t*)value = kernelLimit;
  return status;
}

static cl_int enqueueKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t* offset, const size_t* global, const size_t* local,
                            cl_uint count, const cl_event* waits, cl_event* event) {
  return local && local[0] > kernelLimit
             ? CL_OUT_OF_RESOURCES
             : below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count,
                                            waits, event);
}

static cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                           const char* options, void (*notify)(cl_program, void*), void* data) {
  static char source[1 << 16];
  source[0] = 0;
  below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
  return strstr(source, "local int huge[") || strstr(source, "reqd_work_group_size(8192")
             ? CL_BUILD_PROGRAM_FAILURE
             : below.clBuildProgram(program, count, devices, options, notify, data);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  (void)size, (void)needed;
  if (name != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;
  *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const struct _cl_icd_dispatch* target, cl_uint* countReturned,
                   const struct _cl_icd_dispatch** layer) {
  below = calls = *target;
  calls.clGetKernelWorkGroupInfo = getKernelWorkGroupInfo;
  calls.clEnqueueNDRangeKernel = enqueueKernel;
  calls.clBuildProgram = buildProgram;
  *countReturned = count < sizeof calls / sizeof(void*) ? count : sizeof calls / sizeof(void*);
  *layer = &calls;
  return CL_SUCCESS;
}
