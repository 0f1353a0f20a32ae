/* link FILE...: compiles each file, links them, and prints what 4 work-items of `test` write. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>

static cl_device_id device;

static int failed(const char* step, cl_program program, cl_int status) {
  static char log[1 << 16];
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
  printf("%s failed with %d\n%s\n", step, status, log);
  return 1;
}

int main(int count, char** arguments) {
  cl_platform_id platform;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_program units[8];
  cl_int status;
  for (int index = 1; index < count; ++index) {
    static char text[1 << 16];
    const char* source = text;
    const size_t size = fread(text, 1, sizeof text, fopen(arguments[index], "r"));
    cl_program unit = units[index - 1] =
        clCreateProgramWithSource(context, 1, &source, &size, NULL);
    if ((status = clCompileProgram(unit, 0, NULL, "", 0, NULL, NULL, NULL, NULL)))
      return failed("compiling", unit, status);
  }
  cl_program program = clLinkProgram(context, 0, NULL, "", count - 1, units, NULL, NULL, &status);
  if (status)
    return failed("linking", program, status);

  cl_int results[4];
  const size_t items = 4;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof results, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "test", NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL) ||
      clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL))
    return 2;
  printf("%d %d %d %d\n", results[0], results[1], results[2], results[3]);
  return 0;
}
