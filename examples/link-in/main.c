// A plain OpenCL host. Today's drivers reject its kernel for the `__write_only` on a buffer.
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>

#include <stdio.h>
#include <stdlib.h>

enum { count = 64 };

static const char* source = "__kernel void square(__global __write_only int* out) {\n"
                            "  int at = get_global_id(0);\n"
                            "  out[at] = at * at;\n"
                            "}\n";

static void check(cl_int status, const char* action) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "link-in: cannot %s: OpenCL error %d\n", action, status);
    exit(1);
  }
}

static cl_program build(cl_context context, cl_device_id device) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  check(status, "create the program");
  status = clBuildProgram(program, 1, &device, "", NULL, NULL);
  if (status != CL_SUCCESS) {
    static char log[1 << 16];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
    fprintf(stderr, "%s\n", log);
  }
  check(status, "build the program");
  return program;
}

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "create a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status, "create a queue");

  cl_program program = build(context, device);
  cl_kernel kernel = clCreateKernel(program, "square", &status);
  check(status, "create the kernel");
  cl_int squares[count] = {0};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof squares, NULL, &status);
  check(status, "create a buffer");
  check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "set the argument");
  const size_t size = count;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, NULL), "launch");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof squares, squares, 0, NULL, NULL),
        "read the result");

  clReleaseMemObject(buffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  int wrong = 0;
  for (int at = 0; at < count; ++at)
    wrong += squares[at] != at * at;
  printf("%d of %d values are wrong\n", wrong, count);
  return wrong == 0 ? 0 : 1;
}
