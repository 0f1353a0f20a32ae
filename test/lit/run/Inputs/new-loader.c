/* new-loader LAYER: does to a layer what the Khronos loader v2026.05.29 does. It initialises it
 * with clInitLayerWithProperties, over a table that ends in the function of OpenCL 3.1. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

enum {
  suggestEntry = offsetof(cl_icd_dispatch, clSetContextDestructorCallback) / sizeof(void*) + 1
};
/* The last entry is one that no version has yet. */
typedef union {
  cl_icd_dispatch calls;
  void* entries[suggestEntry + 2];
} Table;
typedef cl_int Initialise(cl_uint, const Table*, cl_uint*, const Table**, const cl_properties*);
typedef cl_int Suggest(cl_command_queue, cl_kernel, cl_uint, const size_t*, const size_t*, size_t*);

static cl_kernel asked;

static cl_int suggest(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                      const size_t* offset, const size_t* global, size_t* local) {
  asked = kernel;
  *local = *global / 2;
  return CL_SUCCESS;
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  Table below = {0};
  memcpy(&below, *(void**)device, suggestEntry * sizeof(void*));
  below.entries[suggestEntry] = (void*)suggest;

  Initialise* initialise =
      (Initialise*)dlsym(dlopen(argv[1], RTLD_NOW), "clInitLayerWithProperties");
  if (!initialise)
    return puts("dropped");
  const Table* layer = NULL;
  cl_uint count = 0;
  const cl_properties unknown[] = {1, 1, 0};
  printf("unknown property %d\n", initialise(suggestEntry + 2, &below, &count, &layer, unknown));
  printf("no table %d\n", initialise(suggestEntry + 2, NULL, &count, &layer, NULL));
  const cl_int status = initialise(suggestEntry + 2, &below, &count, &layer, NULL);
  printf("status %d, entries past 3.0: %d\n", status, (int)count - suggestEntry);

  const cl_icd_dispatch* cl = &layer->calls;
  cl_context context = cl->clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  const char* source = "kernel void k(write_only image2d_t i) { write_imagef(i, (int2)0, 1); }";
  cl_program program = cl->clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  cl->clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = cl->clCreateKernel(program, "k", NULL);
  const cl_image_format format = {CL_RG, CL_FLOAT};
  cl_mem image = cl->clCreateImage2D(context, CL_MEM_WRITE_ONLY, &format, 2, 2, 0, NULL, NULL);
  cl->clSetKernelArg(kernel, 0, sizeof image, &image);
  const size_t global = 8;
  size_t local = 0;
  ((Suggest*)layer->entries[suggestEntry])(cl->clCreateCommandQueue(context, device, 0, NULL),
                                           kernel, 1, NULL, &global, &local);
  printf("suggests %zu for %s\n", local, asked == kernel ? "the host's kernel" : "its variant");
  return 0;
}
