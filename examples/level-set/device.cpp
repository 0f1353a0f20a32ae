#include "device.hpp"

#include "kernel.hpp"

#include <array>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace levelset {
namespace {

using Extent = std::array<std::size_t, 3>;

constexpr Extent origin{0, 0, 0};

Extent cube(std::size_t size) { return {size, size, size}; }

void check(cl_int status, const std::string& action) {
  if (status != CL_SUCCESS)
    throw std::runtime_error("cannot " + action + ": OpenCL error " + std::to_string(status));
}

/// Calls a clCreate function, whose last parameter is the status.
template <class Object, class Create, class... Arguments>
Owned<Object> create(const std::string& what, cl_int(CL_API_CALL* release)(Object), Create function,
                     Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<Object> object(function(arguments..., &status), release);
  check(status, "create " + what);
  return object;
}

template <class Query, class... Arguments>
std::string queryText(Query query, Arguments... arguments) {
  std::size_t size = 0;
  check(query(arguments..., 0, nullptr, &size), "query a text's size");
  std::vector<char> text(size + 1);
  check(query(arguments..., size, text.data(), nullptr), "query a text");
  return text.data();
}

template <class... Arguments>
void setArguments(cl_kernel kernel, Arguments... arguments) {
  cl_uint index = 0;
  (check(clSetKernelArg(kernel, index++, sizeof(Arguments), &arguments), "set an argument"), ...);
}

cl_device_id chooseDevice() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  for (cl_device_type type : std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL})
    for (cl_platform_id platform : platforms)
      if (cl_device_id device{}; clGetDeviceIDs(platform, type, 1, &device, nullptr) == CL_SUCCESS)
        return device;
  throw std::runtime_error("no OpenCL device");
}

std::string readFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

Owned<cl_program> loadProgram(cl_context context, const std::string& path) {
  const std::string source = path.empty() ? builtInKernel : readFile(path);
  const char* text = source.c_str();
  // Counts the NUL on purpose, as many real hosts do.
  const std::size_t length = source.size() + 1;
  return create("the program", clReleaseProgram, clCreateProgramWithSource, context, 1, &text,
                &length);
}

} // namespace

Device::Device(const std::string& kernelPath)
    : device(chooseDevice()), context(create("a context", clReleaseContext, clCreateContext,
                                             nullptr, 1, &device, nullptr, nullptr)),
      queue(
          create("a queue", clReleaseCommandQueue, clCreateCommandQueue, context.get(), device, 0)),
      program(loadProgram(context.get(), kernelPath)) {
  if (clBuildProgram(program.get(), 1, &device, "", nullptr, nullptr) != CL_SUCCESS)
    throw std::runtime_error("cannot build the kernels:\n" + queryText(clGetProgramBuildInfo,
                                                                       program.get(), device,
                                                                       CL_PROGRAM_BUILD_LOG));
}

std::string Device::name() const { return queryText(clGetDeviceInfo, device, CL_DEVICE_NAME); }

Owned<cl_mem> Device::createImage(int size) const {
  const cl_image_format format{CL_R, CL_FLOAT};
  return create("a 3D image", clReleaseMemObject, clCreateImage3D, context.get(), CL_MEM_READ_WRITE,
                &format, size, size, size, 0, 0, nullptr);
}

void Device::launch(cl_kernel kernel, int size) const {
  check(clEnqueueNDRangeKernel(queue.get(), kernel, 3, nullptr, cube(size).data(), nullptr, 0,
                               nullptr, nullptr),
        "launch a kernel");
}

DeviceResult Device::segment(const Volume& scan, const Parameters& parameters) const {
  const int size = scan.size;
  auto intensities = createImage(size);
  auto levels = createImage(size);
  auto nextLevels = createImage(size);
  check(clEnqueueWriteImage(queue.get(), intensities.get(), CL_TRUE, origin.data(),
                            cube(size).data(), 0, 0, scan.voxels.data(), 0, nullptr, nullptr),
        "upload the scan");

  auto seed = create("kernel seed", clReleaseKernel, clCreateKernel, program.get(), "seed");
  setArguments(seed.get(), levels.get(), parameters.seedFraction * size, parameters.band);
  launch(seed.get(), size);

  auto evolve = create("kernel evolve", clReleaseKernel, clCreateKernel, program.get(), "evolve");
  auto computeNextLevels = [&] {
    setArguments(evolve.get(), intensities.get(), levels.get(), nextLevels.get(), parameters.target,
                 parameters.tolerance, parameters.smoothing, parameters.timeStep, parameters.band);
    launch(evolve.get(), size);
  };
  // Some drivers compile at the first launch, so that one is neither timed nor kept.
  computeNextLevels();
  check(clFinish(queue.get()), "run the kernels");

  const auto start = std::chrono::steady_clock::now();
  for (int iteration = 0; iteration < parameters.iterations; ++iteration) {
    computeNextLevels();
    std::swap(levels, nextLevels);
  }
  check(clFinish(queue.get()), "run the kernels");
  const auto elapsed = std::chrono::steady_clock::now() - start;

  DeviceResult result{Volume(size), elapsed};
  check(clEnqueueReadImage(queue.get(), levels.get(), CL_TRUE, origin.data(), cube(size).data(), 0,
                           0, result.levels.voxels.data(), 0, nullptr, nullptr),
        "download the level set");
  return result;
}

} // namespace levelset
