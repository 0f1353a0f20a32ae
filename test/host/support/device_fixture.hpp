// A context with two devices. PoCL offers them with POCL_DEVICES="pthread pthread".
#pragma once

#include "support/program_fixture.hpp"

#include <stdexcept>

namespace host {

inline std::vector<cl_device_id> twoDevices() {
  auto devices = findDevices(CL_DEVICE_TYPE_ALL);
  if (devices.size() < 2)
    throw std::runtime_error("the platform needs two devices");
  devices.resize(2);
  return devices;
}

struct MultiDevice : Program {
  MultiDevice() : Program(twoDevices()) {}

  /// One kernel object copies on the first device, and copies the result on the second.
  void expectRelay(cl_program program) const {
    constexpr Extent size{8, 4, 1};
    const Bytes pixels = patternBytes(8 * 4 * 4);
    const auto start = create2D(size, pixels);
    const auto middle = create2D(size, Bytes(pixels.size()));
    const auto end = create2D(size, Bytes(pixels.size()));
    const auto kernel = createKernel(program, "copy");

    setArguments(kernel, start, middle);
    cl_event copied = nullptr;
    check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, size.data(), nullptr, 0, nullptr,
                                 &copied));
    const EventHandle owner = copied;
    check(clFlush(queue));
    setArguments(kernel, middle, end);
    check(clEnqueueNDRangeKernel(secondQueue, kernel, 2, nullptr, size.data(), nullptr, 1, &copied,
                                 nullptr));
    check(clFinish(secondQueue));
    EXPECT_EQ(readImage(end, size), pixels);
  }

  cl_device_id secondDevice = twoDevices()[1];
  QueueHandle secondQueue = clCreateCommandQueue(context, secondDevice, 0, Checked());
};

} // namespace host
