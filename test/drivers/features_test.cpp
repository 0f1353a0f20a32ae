// Reproducers for what a driver does not claim to have. They run on the driver alone.
#include "support/fixture.hpp"

namespace host {
namespace {

struct Has : Fixture {
  std::string extensions() const {
    return queryText(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
  }
};

TEST_F(Has, TwoDevices) { EXPECT_GE(findDevices(CL_DEVICE_TYPE_ALL).size(), 2u); }

TEST_F(Has, SubDevices) {
  EXPECT_GT(queryValue<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES), 0u);
}

TEST_F(Has, CommandBuffers) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cl_khr_command_buffer", extensions());
}

TEST_F(Has, IntelSharedMemory) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "cl_intel_unified_shared_memory", extensions());
}

TEST_F(Has, NativeKernels) {
  EXPECT_TRUE(queryValue<cl_device_exec_capabilities>(clGetDeviceInfo, device,
                                                      CL_DEVICE_EXECUTION_CAPABILITIES) &
              CL_EXEC_NATIVE_KERNEL);
}

TEST_F(Has, ArgumentTypeNames) {
  const auto kernel =
      createKernel(buildSource("kernel void k(uint n) {}", "-cl-kernel-arg-info"), "k");
  EXPECT_EQ(queryText(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "uint");
}

} // namespace
} // namespace host
