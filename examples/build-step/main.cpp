// Blurs an image with the embedded variant that suits the first device, and checks the result.
#include "blur.cl.h"

#include <clmend/clmend.hpp>

#include <cmath>
#include <iostream>
#include <vector>

namespace {

constexpr size_t width = 16, height = 8, channels = 4;

void check(cl_int status) {
  if (status != CL_SUCCESS)
    throw clmend::Exception(status, "");
}

std::vector<float> blurOnDevice(std::vector<float> pixels) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status);

  // This takes the place of clCreateProgramWithSource and clBuildProgram.
  cl_program program = clmend::buildBundle(context, device, blur_cl);
  const clmend::Report report = clmend::reportOn(program);
  std::cout << "variant: " << report.target << '\n';
  for (const std::string& rewrite : report.rewrites)
    std::cout << "rewrite: " << rewrite << '\n';

  // The rest is plain OpenCL, even on a device that has no images.
  const cl_image_format format{CL_RGBA, CL_FLOAT};
  cl_mem in = clCreateImage2D(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, width,
                              height, 0, pixels.data(), &status);
  check(status);
  cl_mem out =
      clCreateImage2D(context, CL_MEM_WRITE_ONLY, &format, width, height, 0, nullptr, &status);
  check(status);
  cl_kernel kernel = clCreateKernel(program, "blur", &status);
  check(status);
  check(clSetKernelArg(kernel, 0, sizeof in, &in));
  check(clSetKernelArg(kernel, 1, sizeof out, &out));

  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status);
  const size_t origin[] = {0, 0, 0}, extent[] = {width, height, 1};
  check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, extent, nullptr, 0, nullptr, nullptr));
  check(clEnqueueReadImage(queue, out, CL_TRUE, origin, extent, 0, 0, pixels.data(), 0, nullptr,
                           nullptr));

  clReleaseCommandQueue(queue);
  clReleaseKernel(kernel);
  clReleaseMemObject(out);
  clReleaseMemObject(in);
  clReleaseProgram(program);
  clReleaseContext(context);
  return pixels;
}

} // namespace

int main() try {
  std::vector<float> pixels(width * height * channels);
  for (size_t at = 0; at < pixels.size(); ++at)
    pixels[at] = static_cast<float>(at * at % 97);
  const std::vector<float> blurred = blurOnDevice(pixels);

  size_t wrong = 0;
  for (size_t at = 0; at < pixels.size(); ++at) {
    const size_t x = at / channels % width;
    const float left = pixels[x == 0 ? at : at - channels];
    const float right = pixels[x == width - 1 ? at : at + channels];
    const bool isRight = std::abs(blurred[at] - (left + 2 * pixels[at] + right) / 4) < 1e-3f;
    wrong += !isRight;
  }
  std::cout << wrong << " of " << pixels.size() << " values are wrong\n";
  return wrong == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "build-step: " << error.what() << '\n';
  return 1;
}
