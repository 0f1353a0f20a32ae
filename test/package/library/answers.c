#include "answers.h"

#include <stdio.h>
#include <stdlib.h>

void printAnswer(const clmend_bundle* bundle, const char* path) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  char* log = NULL;
  cl_program program = bundle ? clmend_build_bundle(context, device, bundle, "", &log, NULL)
                              : clmend_build_bundle_file(context, device, path, "", &log, NULL);
  if (!program) {
    fprintf(stderr, "%s\n", log ? log : "no log");
    exit(1);
  }

  cl_int answer = -1;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_kernel kernel = clCreateKernel(program, "answer", NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof answer, NULL, NULL);
  clSetKernelArg(kernel, 0, sizeof out, &out);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof answer, &answer, 0, NULL, NULL);
  printf("%s: %d\n", clmend_program_info(program, CLMEND_INFO_TARGET, NULL), answer);
}
