// What should cost the same with and without clmend.
#include "bench.hpp"

#include <CL/cl_icd.h>

namespace bench {
namespace {

template <typename Scalar>
void measureAddition(const Rig& rig, const char* name) {
  const size_t bytes = size_t{rig.isGpu ? 1024U : 64U} << 20;
  std::array<cl::Buffer, 3> buffers;
  cl::Kernel kernel(rig.program, name);
  for (cl_uint index = 0; index < buffers.size(); ++index) {
    buffers[index] = cl::Buffer(rig.context, CL_MEM_READ_WRITE, bytes);
    rig.queue.enqueueFillBuffer(buffers[index], static_cast<Scalar>(index + 5), 0, bytes);
    kernel.setArg(index, buffers[index]);
  }
  kernel.setArg(3, 0);
  record(
      name,
      median(rig, [&] { rig.queue.enqueueNDRangeKernel(kernel, cl::NullRange, bytes / 16); }, 21));
  Scalar last{};
  rig.queue.enqueueReadBuffer(buffers[2], CL_TRUE, bytes - sizeof last, sizeof last, &last);
  if (last != 11)
    throw std::runtime_error(std::string(name) + " is wrong");
}

void measureTransfers(const Rig& rig) {
  const size_t size = rig.isGpu ? 8192 : 3072;
  std::vector<cl_uint> pixels(size * size, 7);
  const size_t bytes = pixels.size() * sizeof(cl_uint);
  const cl::array<size_t, 3> origin{};
  const cl::array<size_t, 3> region{size, size, 1};
  const cl::Image2D image(rig.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNORM_INT8}, size, size);
  const cl::Image2D otherImage(rig.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNORM_INT8}, size,
                               size);
  const cl::Buffer buffer(rig.context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer otherBuffer(rig.context, CL_MEM_READ_WRITE, bytes);
  const cl::CommandQueue& queue = rig.queue;
  record("upload_buffer",
         median(rig, [&] { queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, pixels.data()); }));
  record("upload_image", median(rig, [&] {
           queue.enqueueWriteImage(image, CL_FALSE, origin, region, 0, 0, pixels.data());
         }));
  record("copy_buffer",
         median(rig, [&] { queue.enqueueCopyBuffer(buffer, otherBuffer, 0, 0, bytes); }, 31));
  record(
      "copy_image",
      median(rig, [&] { queue.enqueueCopyImage(image, otherImage, origin, origin, region); }, 31));
  record("download_buffer", median(rig, [&] {
           queue.enqueueReadBuffer(otherBuffer, CL_FALSE, 0, bytes, pixels.data());
         }));
  pixels.back() = 0;
  record("download_image", median(rig, [&] {
           queue.enqueueReadImage(otherImage, CL_FALSE, origin, region, 0, 0, pixels.data());
         }));
  if (pixels.back() != 7)
    throw std::runtime_error("the image did not survive its transfers");
}

/// Launch times drift between processes, so the three kinds take turns in this one.
void measureLaunches(const Rig& rig) {
  constexpr int launches = 200;
  const cl::Buffer buffer(rig.context, CL_MEM_READ_WRITE, 4);
  const cl::Image2D image(rig.context, CL_MEM_READ_WRITE, {CL_RGBA, CL_UNORM_INT8}, 4, 4);
  const cl::Program plain(
      rig.context, "__kernel void touch(__global int* in, __global int* out) { *out = 1; }", true);
  cl::Kernel bufferKernel(plain, "touch");
  cl::Kernel imageKernel(rig.program, "touch_image");
  bufferKernel.setArg(0, buffer);
  bufferKernel.setArg(1, buffer);
  imageKernel.setArg(0, image);
  imageKernel.setArg(1, buffer);

  struct Kind {
    const char* name;
    cl_api_clEnqueueNDRangeKernel enqueue;
    cl_kernel kernel;
    std::vector<double> times = {};
  };
  // Every object begins with its driver's own table, which goes past the loader and its layers.
  const cl_icd_dispatch* driver = *reinterpret_cast<cl_icd_dispatch**>(rig.queue());
  std::array kinds{Kind{"launch_direct", driver->clEnqueueNDRangeKernel, bufferKernel()},
                   Kind{"launch_buffer", clEnqueueNDRangeKernel, bufferKernel()},
                   Kind{"launch_image", clEnqueueNDRangeKernel, imageKernel()}};
  const size_t one = 1;
  for (int turn = 0; turn < 301; ++turn)
    for (Kind& kind : kinds)
      kind.times.push_back(millisecondsOf([&] {
        for (int count = 0; count < launches; ++count)
          if (kind.enqueue(rig.queue(), kind.kernel, 1, nullptr, &one, nullptr, 0, nullptr,
                           nullptr) != CL_SUCCESS)
            throw std::runtime_error(std::string(kind.name) + " failed");
        rig.queue.finish();
      }));
  for (Kind& kind : kinds) {
    std::ranges::sort(kind.times);
    record(kind.name, kind.times[kind.times.size() / 2] / launches);
  }
}

} // namespace

void measurePlainLaunches(const Rig& rig) {
  constexpr int launches = 200;
  const cl::Buffer buffer(rig.context, CL_MEM_READ_WRITE, 4);
  const cl::Program program(
      rig.context,
      "kernel void touch(global int* in, global int* out, int n, float x) { *out = n; }", true);
  const cl::Kernel kernel(program, "touch");
  const cl_icd_dispatch* driver = *reinterpret_cast<cl_icd_dispatch**>(rig.queue());
  const std::array setters = {clSetKernelArg, driver->clSetKernelArg};
  const std::array launchers = {clEnqueueNDRangeKernel, driver->clEnqueueNDRangeKernel};
  compareSides(
      rig, {"arguments_and_launch", "arguments_and_launch/driver_alone"}, buffer, std::vector{0},
      [&](int side) {
        const size_t one = 1;
        for (cl_int count = 0; count < launches; ++count)
          if (setters[side](kernel(), 0, sizeof(cl_mem), static_cast<const void*>(&buffer())) ||
              setters[side](kernel(), 1, sizeof(cl_mem), static_cast<const void*>(&buffer())) ||
              setters[side](kernel(), 2, sizeof count, &count) ||
              setters[side](kernel(), 3, sizeof count, &count) ||
              launchers[side](rig.queue(), kernel(), 1, nullptr, &one, &one, 0, nullptr, nullptr))
            throw std::runtime_error("a plain launch failed");
        cl::Event done;
        rig.queue.enqueueMarkerWithWaitList(nullptr, &done);
        return done;
      },
      301);
}

void measureOverheads(const Rig& rig) {
  measureAddition<cl_float>(rig, "add_float4");
  measureAddition<cl_uchar>(rig, "add_uchar16");
  measureTransfers(rig);
  measureLaunches(rig);
}

} // namespace bench
