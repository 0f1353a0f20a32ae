// What needs no adapting gets the answer that the driver alone gives.
#include "support/driver.hpp"
#include "support/program_fixture.hpp"

namespace host {
namespace {

struct AsDriver : Program {
  void SetUp() override { ASSERT_TRUE(isDriversImage(device, image)) << "every image is emulated"; }

  const cl_icd_dispatch& driver = driverOf(device);
};

TEST_F(AsDriver, KeepsErrorOfVersion11ImageCall) {
  Bytes pixels(64);
  const auto statusOf = [&](auto create) {
    cl_int status = CL_SUCCESS;
    const MemoryHandle made =
        create(context, CL_MEM_COPY_HOST_PTR, &rgbaUint8, 4, 2, 3, pixels.data(), &status);
    return status;
  };
  EXPECT_EQ(statusOf(clCreateImage2D), statusOf(driver.clCreateImage2D));
}

TEST_F(AsDriver, JudgesVendorFlagsOfFormatQuery) {
  constexpr cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL;
  const auto answerOf = [&](auto query) {
    cl_uint count = 0;
    const cl_int status = query(context, flags, CL_MEM_OBJECT_IMAGE2D, 0, nullptr, &count);
    return std::pair(status, count);
  };
  EXPECT_EQ(answerOf(clGetSupportedImageFormats), answerOf(driver.clGetSupportedImageFormats));
}

TEST_F(AsDriver, EndsExtensionsAlike) {
  EXPECT_EQ(queryText(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS).ends_with(' '),
            queryText(driver.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS).ends_with(' '));
}

TEST_F(AsDriver, TellsNullOptionsFromEmptyOnes) {
  for (const char* options : std::array<const char*, 2>{nullptr, ""}) {
    const auto statusOf = [&](auto buildProgram) {
      const auto program = createProgram(sevenKernelSource);
      check(buildProgram(program, 0, nullptr, options, nullptr, nullptr));
      std::size_t size = 0;
      return clGetKernelArgInfo(createKernel(program, "seven"), 0, CL_KERNEL_ARG_NAME, 0, nullptr,
                                &size);
    };
    EXPECT_EQ(statusOf(clBuildProgram), statusOf(driver.clBuildProgram));
  }
}

} // namespace
} // namespace host
