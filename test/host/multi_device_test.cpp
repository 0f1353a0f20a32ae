// One program and its images on two devices.
#include "support/binary.hpp"
#include "support/device_fixture.hpp"

namespace host {
namespace {

TEST_F(MultiDevice, SharesImagesAndKernel) { expectRelay(buildSource(copyKernelSource)); }

TEST_F(MultiDevice, ReloadsBinaryOfEachDevice) {
  const auto binaries = binariesOf(buildSource(copyKernelSource));
  ASSERT_EQ(binaries.size(), 2u);
  const auto program = loadBinaries(context, binaries);
  build(program);
  expectRelay(program);
}

TEST_F(MultiDevice, BuildsForSecondDeviceOnly) {
  const auto program = createProgram(copyKernelSource);
  check(clBuildProgram(program, 1, &secondDevice, "", nullptr, nullptr));
  EXPECT_EQ(queryValue<cl_build_status>(clGetProgramBuildInfo, program, secondDevice,
                                        CL_PROGRAM_BUILD_STATUS),
            CL_BUILD_SUCCESS);
  std::swap(queue, secondQueue);
  expectCopies(createKernel(program, "copy"));
}

TEST_F(MultiDevice, ReportsStatusOfEachBinary) {
  auto binaries = binariesOf(buildSource(copyKernelSource));
  binaries[0].back() ^= 1;
  const std::size_t sizes[] = {binaries[0].size(), binaries[1].size()};
  const cl_uchar* pointers[] = {binaries[0].data(), binaries[1].data()};
  std::array<cl_int, 2> statuses{1, 1};
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateProgramWithBinary(context, 2, twoDevices().data(), sizes, pointers,
                                      statuses.data(), &status),
            nullptr);
  EXPECT_EQ(status, CL_INVALID_BINARY);
  EXPECT_EQ(statuses, (std::array{CL_INVALID_BINARY, CL_SUCCESS}));
}

TEST_F(MultiDevice, BuildForForeignDeviceKeepsEarlierBuild) {
  const Workbench first(device);
  const auto program = first.buildSource(copyKernelSource, "-DFIRST");
  EXPECT_EQ(clBuildProgram(program, 1, &secondDevice, "-DSECOND", nullptr, nullptr),
            CL_INVALID_DEVICE);
  EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), "-DFIRST");
  EXPECT_NO_THROW(createKernel(program, "copy"));
}

} // namespace
} // namespace host
