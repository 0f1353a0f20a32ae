// units FILE [FILE]: builds one file or links two, and prints the number of kernels and what
//   test(__global float *out, image2d_t image, sampler_t sampler)
// stores for a row of two pixels whose channels count from 1. One file is run with CL_RG too.
#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>
#include <stdio.h>

static cl_program load(cl_context context, const char* path) {
  static char text[1 << 16];
  FILE* file = fopen(path, "rb");
  const size_t length = fread(text, 1, sizeof text, file);
  fclose(file);
  return clCreateProgramWithSource(context, 1, &(const char*){text}, &length, NULL);
}

static float run(cl_context context, cl_command_queue queue, cl_kernel kernel,
                 cl_channel_order order) {
  float pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
  float result = 0;
  cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof result, &result, NULL);
  cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                 &(cl_image_format){order, CL_FLOAT}, 2, 1, 0, pixels, NULL);
  cl_sampler sampler =
      clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  clSetKernelArg(kernel, 1, sizeof image, &image);
  clSetKernelArg(kernel, 2, sizeof sampler, &sampler);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL);
  return result;
}

int main(int argc, char** argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = load(context, argv[1]);
  if (argc > 2) {
    const cl_program units[] = {program, load(context, argv[2])};
    for (int index = 0; index < 2; ++index)
      clCompileProgram(units[index], 0, NULL, "", 0, NULL, NULL, NULL, NULL);
    program = clLinkProgram(context, 0, NULL, "", 2, units, NULL, NULL, NULL);
  } else {
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
  }

  size_t count = 0;
  clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof count, &count, NULL);
  cl_kernel kernel = clCreateKernel(program, "test", NULL);
  printf("%zu kernels, pixel %g", count, run(context, queue, kernel, CL_RGBA));
  if (argc == 2)
    printf(" %g", run(context, queue, kernel, CL_RG));
  puts("");
  return 0;
}
