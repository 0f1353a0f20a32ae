// Extension functions, which hosts call through pointers that the platform hands out.
#include "support/driver.hpp"
#include "support/program_fixture.hpp"

#include <CL/cl_ext.h>

namespace host {
namespace {

struct Extension : Program {
  template <class Function>
  Function find(const char* name) const {
    const auto platform = queryValue<cl_platform_id>(clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
    return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(platform, name));
  }

  template <class Function>
  Function require(const char* name) const {
    if (const auto function = find<Function>(name))
      return function;
    throw std::runtime_error(std::string("the platform lacks ") + name);
  }
};

#define EXTENSION(name) require<decltype(&(name))>(#name)

/// For PoCL 3.1, whose provisional signatures are those of the headers. Its RG images are emulated.
struct CommandBuffer : Extension {
  ~CommandBuffer() override {
    find<clReleaseCommandBufferKHR_fn>("clReleaseCommandBufferKHR")(commands);
  }

  cl_int record(cl_kernel kernel, Extent size = {1, 1, 1},
                cl_mutable_command_khr* handle = nullptr) const {
    return EXTENSION(clCommandNDRangeKernelKHR)(commands, nullptr, nullptr, kernel, 3, nullptr,
                                                size.data(), nullptr, 0, nullptr, nullptr, handle);
  }

  cl_int recordCopy(cl_mem from, cl_mem to) const {
    return EXTENSION(clCommandCopyImageKHR)(commands, nullptr, from, to, zeroOrigin.data(),
                                            zeroOrigin.data(), size.data(), 0, nullptr, nullptr,
                                            nullptr);
  }

  void play() const {
    check(EXTENSION(clFinalizeCommandBufferKHR)(commands));
    check(EXTENSION(clEnqueueCommandBufferKHR)(0, nullptr, commands, 0, nullptr, nullptr));
    check(clFinish(queue));
  }

  static constexpr Extent size{4, 2, 1};
  cl_command_queue onlyQueue = queue;
  cl_command_buffer_khr commands =
      EXTENSION(clCreateCommandBufferKHR)(1, &onlyQueue, nullptr, Checked());
  MemoryHandle emulated = create2D(size, patternBytes(16), rgUint8);
};

TEST_F(CommandBuffer, HandsOutOnePointerForEachFunction) {
  EXPECT_EQ(EXTENSION(clCommandCopyImageKHR), EXTENSION(clCommandCopyImageKHR));
  EXPECT_EQ(find<void*>("clSetKernelArgMemPointerINTEL"), nullptr);
}

TEST_F(CommandBuffer, RunsMendedKernel) {
  const auto kernel = createKernel(buildSource(sevenKernelSource, "-DNEEDS_MEND"), "seven");
  setArguments(kernel, cl_ulong{3}, out);
  check(record(kernel));
  play();
  EXPECT_EQ(readBuffer<cl_uint>(out).front(), 21u);
}

TEST_F(CommandBuffer, RunsImageKernelWithArgumentsOfRecording) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  image = create2D({1, 1, 1}, {7, 0}, rgUint8);
  setArgument(kernel, 0, image);
  EXPECT_EQ(record(kernel), CL_INVALID_KERNEL_ARGS);
  setScaleArguments(kernel, 3);
  check(record(kernel));
  setScaleArguments(kernel, 5);
  EXPECT_EQ(resultOf(kernel), 35u);
  play();
  EXPECT_EQ(readBuffer<cl_uint>(out).front(), 21u);
}

TEST_F(CommandBuffer, RunsKernelOnEmulatedImages) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  const auto target = create2D(size, Bytes(16), rgUint8);
  setArguments(kernel, emulated, target);
  cl_mutable_command_khr handle = nullptr;
  EXPECT_EQ(record(kernel, size, &handle), CL_INVALID_OPERATION);
  check(record(kernel, size));
  play();
  EXPECT_EQ(readImage(target, size), patternBytes(16));
}

TEST_F(CommandBuffer, RefusesTransfersOfEmulatedImage) {
  const std::array<cl_uint, 4> colour{};
  const std::size_t* origin = zeroOrigin.data();
  const auto buffer = createBuffer(Bytes(16));
  const auto expect = [&](cl_int expected, auto function, auto... arguments) {
    EXPECT_EQ(function(commands, nullptr, arguments..., 0, nullptr, nullptr, nullptr), expected);
  };
  EXPECT_EQ(recordCopy(emulated, create2D(size, Bytes(16), rgUint8)), CL_INVALID_OPERATION);
  expect(CL_INVALID_OPERATION, EXTENSION(clCommandFillImageKHR), emulated.get(), colour.data(),
         origin, size.data());
  expect(CL_INVALID_OPERATION, EXTENSION(clCommandCopyImageToBufferKHR), emulated.get(),
         buffer.get(), origin, size.data(), 0);
  expect(CL_INVALID_OPERATION, EXTENSION(clCommandCopyBufferToImageKHR), buffer.get(),
         emulated.get(), 0, origin, size.data());
  expect(CL_INVALID_MEM_OBJECT, EXTENSION(clCommandCopyBufferKHR), buffer.get(), emulated.get(), 0,
         0, 16);
  expect(CL_INVALID_MEM_OBJECT, EXTENSION(clCommandFillBufferKHR), emulated.get(), colour.data(), 4,
         0, 16);
}

TEST_F(CommandBuffer, PassesOnEveryArgumentOfBufferCopy) {
  const auto from = createBuffer(patternBytes(16));
  const auto to = createBuffer(Bytes(4));
  cl_sync_point_khr point = 0;
  check(EXTENSION(clCommandCopyBufferRectKHR)(commands, nullptr, from, to, Extent{1, 1, 0}.data(),
                                              zeroOrigin.data(), Extent{2, 2, 1}.data(), 4, 16, 2,
                                              4, 0, nullptr, &point, nullptr));
  play();
  EXPECT_NE(point, 0u);
  EXPECT_EQ(readBuffer<cl_uchar>(to), (Bytes{6, 7, 10, 11}));
}

struct MixedCommandBuffer : CommandBuffer {
  void SetUp() override { ASSERT_TRUE(isDriversImage(device, image)) << "every image is emulated"; }
};

TEST_F(MixedCommandBuffer, CopiesDriversImages) {
  const auto from = create2D(size, patternBytes(32));
  const auto to = create2D(size, Bytes(32));
  check(recordCopy(from, to));
  play();
  EXPECT_EQ(readImage(to, size), patternBytes(32));
}

TEST_F(MixedCommandBuffer, RefusesKernelWithBothSorts) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  const auto target = create2D(size, Bytes(32));
  setArguments(kernel, emulated, target);
  EXPECT_EQ(record(kernel, size), CL_INVALID_OPERATION);
}

/// CI has no Intel runtime, so these are run by name where there is one.
struct IntelExtension : Extension {
  void SetUp() override {
    ASSERT_TRUE(find<void*>("clSharedMemAllocINTEL")) << "needs Intel's runtime";
  }
};

TEST_F(IntelExtension, ImageKernelTakesSharedMemory) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  auto* result = static_cast<cl_uint*>(
      EXTENSION(clSharedMemAllocINTEL)(context, device, nullptr, sizeof(cl_uint), 0, Checked()));
  *result = 0;
  setScaleArguments(kernel, 3);
  check(EXTENSION(clSetKernelArgMemPointerINTEL)(kernel, 4, result));
  EXPECT_EQ(resultOf(kernel), 0u);
  EXPECT_EQ(*result, 21u);
  check(EXTENSION(clMemBlockingFreeINTEL)(context, result));
}

TEST_F(IntelExtension, SuggestsWorkSizeForImageKernel) {
  const auto kernel = createKernel(buildSource(scaleKernelSource), "scale");
  setScaleArguments(kernel, 3);
  const std::size_t global = 64;
  std::size_t local = 0;
  check(
      EXTENSION(clGetKernelSuggestedLocalWorkSizeKHR)(queue, kernel, 1, nullptr, &global, &local));
  ASSERT_GT(local, 0u);
  EXPECT_EQ(global % local, 0u);
}

} // namespace
} // namespace host
