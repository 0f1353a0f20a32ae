/* A layer that makes the driver below it look like another release:
 *   DRIVER_VERSION, DEVICE_NAME, PLATFORM_NAME   replace those queries' answers
 *   REJECTED_OPTION                              fails every build that has this option */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch below, calls;

static cl_int answer(const char* text, size_t size, void* value, size_t* needed) {
  if (needed)
    *needed = strlen(text) + 1;
  if (value && size <= strlen(text))
    return CL_INVALID_VALUE;
  if (value)
    strcpy(value, text);
  return CL_SUCCESS;
}

static cl_int getDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                            size_t* needed) {
  const char* text = name == CL_DRIVER_VERSION ? getenv("DRIVER_VERSION")
                     : name == CL_DEVICE_NAME  ? getenv("DEVICE_NAME")
                                               : NULL;
  return text ? answer(text, size, value, needed)
              : below.clGetDeviceInfo(device, name, size, value, needed);
}

static cl_int getPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                              void* value, size_t* needed) {
  const char* text = name == CL_PLATFORM_NAME ? getenv("PLATFORM_NAME") : NULL;
  return text ? answer(text, size, value, needed)
              : below.clGetPlatformInfo(platform, name, size, value, needed);
}

static cl_int buildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                           const char* options, void (*notify)(cl_program, void*), void* data) {
  const char* rejected = getenv("REJECTED_OPTION");
  if (rejected && options && strstr(options, rejected))
    return CL_INVALID_BUILD_OPTIONS;
  return below.clBuildProgram(program, count, devices, options, notify, data);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* needed) {
  if (name != CL_LAYER_API_VERSION)
    return CL_INVALID_VALUE;
  if (value && size >= sizeof(cl_layer_api_version))
    *(cl_layer_api_version*)value = CL_LAYER_API_VERSION_100;
  if (needed)
    *needed = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* next, cl_uint* countReturned,
                   const cl_icd_dispatch** table) {
  const cl_uint known = sizeof calls / sizeof(void*);
  *countReturned = count < known ? count : known;
  memcpy(&below, next, *countReturned * sizeof(void*));
  calls = below;
  calls.clGetDeviceInfo = getDeviceInfo;
  calls.clGetPlatformInfo = getPlatformInfo;
  calls.clBuildProgram = buildProgram;
  *table = &calls;
  return CL_SUCCESS;
}
