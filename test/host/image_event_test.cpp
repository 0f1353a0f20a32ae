// Events, wait lists and non-blocking calls on images.
#include "support/image_fixture.hpp"

#include <atomic>
#include <functional>

namespace host {
namespace {

using Enqueue = std::function<cl_int(cl_uint, const cl_event*, cl_event*)>;

cl_int statusOf(cl_event event) {
  return queryValue<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

/// Expects the command to wait for a user event, and its own event to describe it.
void expectWaits(const Workbench& bench, cl_command_type type, const Enqueue& enqueue) {
  SCOPED_TRACE(testing::Message() << "command 0x" << std::hex << type);
  const EventHandle gate = clCreateUserEvent(bench.context, Checked());
  const cl_event waitList[] = {gate};
  cl_event event = nullptr;
  check(enqueue(1, waitList, &event));
  const EventHandle owner = event;
  EXPECT_EQ(queryValue<cl_command_type>(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE), type);
  EXPECT_EQ(queryValue<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE),
            bench.queue.get());
  EXPECT_GT(statusOf(event), CL_RUNNING);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clWaitForEvents(1, &event));
  EXPECT_EQ(statusOf(event), CL_COMPLETE);
}

TEST_F(ImageHost, TransfersWaitAndNameTheirCommand) {
  const auto first = createSmall();
  const auto second = createSmall();
  const auto buffer = createBuffer(Bytes(smallByteCount));
  const Bytes pixels = patternBytes(smallByteCount);
  const std::size_t* origin = zeroOrigin.data();
  const std::size_t* region = smallSize.data();
  Bytes result(smallByteCount);

  expectWaits(*this, CL_COMMAND_WRITE_IMAGE, [&](auto... events) {
    return clEnqueueWriteImage(queue, first, CL_FALSE, origin, region, 0, 0, pixels.data(),
                               events...);
  });
  expectWaits(*this, CL_COMMAND_COPY_IMAGE_TO_BUFFER, [&](auto... events) {
    return clEnqueueCopyImageToBuffer(queue, first, buffer, origin, region, 0, events...);
  });
  expectWaits(*this, CL_COMMAND_COPY_BUFFER_TO_IMAGE, [&](auto... events) {
    return clEnqueueCopyBufferToImage(queue, buffer, second, 0, origin, region, events...);
  });
  const auto third = createSmall();
  expectWaits(*this, CL_COMMAND_COPY_IMAGE, [&](auto... events) {
    return clEnqueueCopyImage(queue, second, third, origin, origin, region, events...);
  });
  expectWaits(*this, CL_COMMAND_READ_IMAGE, [&](auto... events) {
    return clEnqueueReadImage(queue, third, CL_FALSE, origin, region, 0, 0, result.data(),
                              events...);
  });
  EXPECT_EQ(result, pixels);
}

TEST_F(ImageHost, FillWaitsAndKeepsItsColour) {
  const auto image = createSmall();
  std::array<cl_uint, 4> colour{7, 7, 7, 7};
  expectWaits(*this, CL_COMMAND_FILL_IMAGE, [&](auto... events) {
    const cl_int status = clEnqueueFillImage(queue, image, colour.data(), zeroOrigin.data(),
                                             smallSize.data(), events...);
    colour.fill(0);
    return status;
  });
  EXPECT_EQ(readImage(image, smallSize), Bytes(smallByteCount, 7));
}

TEST_F(ImageHost, MapAndUnmapWait) {
  const auto image = create2D(smallSize, patternBytes(smallByteCount));
  cl_uchar* mapped = nullptr;
  std::size_t rowPitch = 0;
  expectWaits(*this, CL_COMMAND_MAP_IMAGE, [&](auto... events) {
    cl_int status = CL_SUCCESS;
    mapped = static_cast<cl_uchar*>(clEnqueueMapImage(queue, image, CL_FALSE, CL_MAP_READ,
                                                      zeroOrigin.data(), smallSize.data(),
                                                      &rowPitch, nullptr, events..., &status));
    return status;
  });
  EXPECT_EQ(mapped[rowPitch], patternBytes(smallByteCount)[4 * smallSize[0]]);
  expectWaits(*this, CL_COMMAND_UNMAP_MEM_OBJECT, [&](auto... events) {
    return clEnqueueUnmapMemObject(queue, image, mapped, events...);
  });
}

TEST_F(ImageHost, LaunchWaitsAndKeepsItsArguments) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  auto source = create2D(smallSize, patternBytes(smallByteCount));
  const auto target = createSmall();
  const auto other = createSmall();
  setArguments(kernel, source, target);
  expectWaits(*this, CL_COMMAND_NDRANGE_KERNEL, [&](auto... events) {
    const cl_int status =
        clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, smallSize.data(), nullptr, events...);
    setArguments(kernel, other, other);
    source.reset();
    return status;
  });
  EXPECT_EQ(readImage(target, smallSize), patternBytes(smallByteCount));
}

TEST_F(ImageHost, ProfilesTransfers) {
  const QueueHandle profiled =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, Checked());
  const auto image = createSmall();
  cl_event event = nullptr;
  check(clEnqueueWriteImage(profiled, image, CL_TRUE, zeroOrigin.data(), smallSize.data(), 0, 0,
                            patternBytes(smallByteCount).data(), 0, nullptr, &event));
  const EventHandle owner = event;
  check(clFinish(profiled));
  auto time = [&](cl_profiling_info name) {
    return queryValue<cl_ulong>(clGetEventProfilingInfo, event, name);
  };
  EXPECT_LE(time(CL_PROFILING_COMMAND_QUEUED), time(CL_PROFILING_COMMAND_START));
  EXPECT_LE(time(CL_PROFILING_COMMAND_START), time(CL_PROFILING_COMMAND_END));
}

TEST_F(ImageHost, CallbackSeesCommandOfReleasedEvent) {
  const auto image = createSmall();
  const Bytes pixels = patternBytes(smallByteCount);
  const EventHandle gate = clCreateUserEvent(context, Checked());
  const cl_event waitList[] = {gate};
  cl_event event = nullptr;
  check(clEnqueueWriteImage(queue, image, CL_FALSE, zeroOrigin.data(), smallSize.data(), 0, 0,
                            pixels.data(), 1, waitList, &event));
  std::atomic<cl_command_type> seen = 0;
  const auto record = [](cl_event done, cl_int, void* type) {
    *static_cast<decltype(seen)*>(type) =
        queryValue<cl_command_type>(clGetEventInfo, done, CL_EVENT_COMMAND_TYPE);
  };
  EXPECT_EQ(clSetEventCallback(event, CL_COMPLETE, nullptr, nullptr), CL_INVALID_VALUE);
  check(clSetEventCallback(event, CL_COMPLETE, record, &seen));
  check(clReleaseEvent(event));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(queue));
  ASSERT_TRUE(eventually([&] { return seen != 0; }));
  EXPECT_EQ(seen, cl_command_type{CL_COMMAND_WRITE_IMAGE});
}

using ImageProfiling = ImageHost;

/// Slices that are not whole rows apart are written one at a time. Only the first waits for the
/// gate.
TEST_F(ImageProfiling, StartsWithFirstStep) {
  const QueueHandle profiled =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, Checked());
  constexpr Extent size{4, 2, 2};
  const auto image = createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE3D, size));
  const EventHandle gate = clCreateUserEvent(context, Checked());
  const cl_event waitList[] = {gate};
  constexpr std::chrono::nanoseconds delay = std::chrono::milliseconds(200);
  const std::jthread opener([&] {
    std::this_thread::sleep_for(4 * delay);
    clSetUserEventStatus(gate, CL_COMPLETE);
  });
  cl_event event = nullptr;
  check(clEnqueueWriteImage(profiled, image, CL_TRUE, zeroOrigin.data(), size.data(), 16, 36,
                            patternBytes(72).data(), 1, waitList, &event));
  const EventHandle owner = event;
  check(clFinish(profiled));
  auto time = [&](cl_profiling_info name) {
    return std::chrono::nanoseconds(queryValue<cl_ulong>(clGetEventProfilingInfo, event, name));
  };
  EXPECT_GT(time(CL_PROFILING_COMMAND_START) - time(CL_PROFILING_COMMAND_QUEUED), delay);
  EXPECT_LE(time(CL_PROFILING_COMMAND_START), time(CL_PROFILING_COMMAND_END));
}

} // namespace
} // namespace host
