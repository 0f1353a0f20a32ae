// The manual's unchanged program: a plain OpenCL host that runs fill.cl and prints what it wrote.
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>

#include <stdio.h>

int main(void) {
  static char text[1 << 16];
  FILE* file = fopen("fill.cl", "rb");
  if (!file || fread(text, 1, sizeof text - 1, file) == 0)
    return 2;

  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  const char* source = text;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  if (clBuildProgram(program, 1, &device, "", NULL, NULL) != CL_SUCCESS) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
    fputs(text, stderr);
    return 1;
  }

  float out[4] = {0};
  const size_t count = 4;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_kernel kernel = clCreateKernel(program, "fill", NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof out, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
  if (clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof out, out, 0, NULL, NULL) != CL_SUCCESS)
    return 1;
  printf("%.1f %.1f %.1f %.1f\n", out[0], out[1], out[2], out[3]);
  return 0;
}
