// host FILE [OPTIONS]: runs one work-item of
//   test(__global int *out, image2d_t low, image2d_t high, sampler_t repeating)
// and prints the eight numbers in `out`. `low` is 4x2 and counts from 1; `high` is 2x2 and counts
// from 101.
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_int status;

static void check(const char* step) {
  if (status != CL_SUCCESS) {
    printf("%s failed with %d\n", step, status);
    exit(1);
  }
}

static cl_mem countingImage(cl_context context, size_t width, int first) {
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  float pixels[8][4] = {0};
  for (int pixel = 0; pixel < 8; ++pixel)
    pixels[pixel][0] = (float)(first + pixel);
  cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, width,
                                 2, 0, pixels, &status);
  check("clCreateImage2D");
  return image;
}

static cl_program build(cl_context context, cl_device_id device, const char* path,
                        const char* options) {
  static char text[1 << 18];
  FILE* file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(2);
  }
  const size_t length = fread(text, 1, sizeof text, file);
  fclose(file);
  cl_program program = clCreateProgramWithSource(context, 1, &(const char*){text}, &length, NULL);
  status = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (status != CL_SUCCESS) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
    puts(text);
  }
  check("clBuildProgram");
  return program;
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check("clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = build(context, device, argv[1], argc > 2 ? argv[2] : "");
  cl_kernel kernel = clCreateKernel(program, "test", &status);
  check("clCreateKernel");

  cl_int out[8] = {0};
  const cl_mem memory[] = {clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof out, out, NULL),
                           countingImage(context, 4, 1), countingImage(context, 2, 101)};
  cl_sampler repeating =
      clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL);
  for (cl_uint index = 0; index < 3; ++index)
    clSetKernelArg(kernel, index, sizeof(cl_mem), &memory[index]);
  clSetKernelArg(kernel, 3, sizeof repeating, &repeating);
  status = clEnqueueTask(queue, kernel, 0, NULL, NULL);
  check("clEnqueueTask");
  status = clEnqueueReadBuffer(queue, memory[0], CL_TRUE, 0, sizeof out, out, 0, NULL, NULL);
  check("clEnqueueReadBuffer");
  for (int index = 0; index < 8; ++index)
    printf("%d%c", out[index], index < 7 ? ' ' : '\n');
  return 0;
}
