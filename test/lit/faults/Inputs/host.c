/* host HABIT FILE: builds and runs the kernel `k` of FILE, and writes "value N" or the build log to
 * the file `result`. HABIT is something that real hosts do. */
#define CL_TARGET_OPENCL_VERSION 110
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char source[4096];
static FILE* result;
static cl_device_id device;
static cl_context context;
static cl_program program;

static void reap(int number) {
  (void)number;
  while (waitpid(-1, NULL, WNOHANG) > 0) {
  }
}

static int build(void) {
  cl_platform_id platform;
  const cl_int found = clGetPlatformIDs(1, &platform, NULL);
  if (found != CL_SUCCESS) {
    fprintf(result, "no platform %d\n", found);
    return 0;
  }
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  const char* text = source;
  program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
  if (clBuildProgram(program, 0, NULL, "-I.", NULL, NULL) != CL_SUCCESS) {
    static char log[65536];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fputs(log, result);
    return 0;
  }
  return 1;
}

static void launch(void) {
  cl_int value = 0;
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof value, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  clEnqueueTask(queue, kernel, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
  fprintf(result, "value %d\n", value);
  clReleaseKernel(kernel);
  clReleaseMemObject(buffer);
}

/* No driver here survives a build at this point. */
static void launchLate(void) {
  rewind(result);
  fputs("late ", result);
  launch();
  clReleaseProgram(program);
}

int main(int argc, char** argv) {
  FILE* file = argc == 3 ? fopen(argv[2], "r") : NULL;
  result = fopen("result", "w");
  if (!file || !result || fread(source, 1, sizeof source - 2, file) == 0)
    return 2;
  if (strcmp(argv[1], "ignores-children") == 0)
    signal(SIGCHLD, SIG_IGN);
  if (strcmp(argv[1], "reaps-children") == 0)
    signal(SIGCHLD, reap);
  for (int stream = 0; stream < 3 && strcmp(argv[1], "closes-streams") == 0; ++stream)
    close(stream);
  if (strcmp(argv[1], "changes-directory") == 0 && chdir("/") != 0)
    return 2;
  /* It runs after the destructors of whatever the first call loads. */
  if (strcmp(argv[1], "works-at-exit") == 0)
    atexit(launchLate);
  if (build())
    launch();
  return 0;
}
