// Formats that the driver lacks, in kernels that take only the driver's images.
#include "support/binary.hpp"
#include "support/driver.hpp"
#include "support/program_fixture.hpp"

namespace host {
namespace {

struct DriversBinary : Fixture {
  /// As if the host had saved it in a run with no layer.
  ProgramHandle loadDriversBinary(const char* source) const {
    const cl_icd_dispatch& driver = driverOf(device);
    cl_program built = driver.clCreateProgramWithSource(context, 1, &source, nullptr, Checked());
    check(driver.clBuildProgram(built, 0, nullptr, "", nullptr, nullptr));
    Bytes binary(queryValue<std::size_t>(driver.clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES));
    cl_uchar* place = binary.data();
    check(driver.clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr));
    check(driver.clReleaseProgram(built));
    ProgramHandle program = loadBinaries(context, {binary});
    build(program);
    return program;
  }
};

TEST_F(DriversBinary, TakesAddedFormat) {
  const auto kernel = createKernel(loadDriversBinary(copyKernelSource), "copy");
  ASSERT_FALSE(isDriversImage(device, create2D({1, 1, 1}, {1, 2}, rgUint8)));
  expectCopies(kernel, rgUint8);
  expectCopies(KernelHandle(clCloneKernel(kernel, Checked())), rgUint8);
  expectCopies(kernel, rgbaUint8);
}

TEST_F(DriversBinary, FiltersAndRoundsAddedFormat) {
  const auto program = loadDriversBinary(R"(
    __constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    __kernel void mean(__read_only image2d_t from, __write_only image2d_t to) {
      write_imagef(to, (int2)(1, 0), read_imagef(from, linear, (float2)(1.0f, 0.5f)));
    })");
  constexpr cl_image_format format{CL_RG, CL_SNORM_INT8};
  const auto description = describeImage(CL_MEM_OBJECT_IMAGE2D, {2, 1, 1});
  std::vector<cl_char> pixels{-128, 10, 127, 30};
  const auto from =
      createImage(format, description, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.data());
  const auto to =
      createImage(format, description, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, pixels.data());
  run(program, "mean", {1, 1, 1}, from, to);
  // -128 means what -127 does, and must stay where the kernel does not write.
  EXPECT_EQ(readImage<cl_char>(to, {2, 1, 1}), (std::vector<cl_char>{-128, 10, 0, 20}));
}

TEST_F(DriversBinary, TakesAddedFormatInVolume) {
  const auto program = loadDriversBinary(R"(
    __kernel void last(__read_only image3d_t image, __global int4* out) {
      *out = read_imagei(image, (int4)(1, 2, 3, 0));
    })");
  std::vector<cl_short> pixels(2 * 3 * 4 * 2, -5);
  pixels.back() = -300;
  const auto out = createBuffer(std::vector<cl_int>(4));
  run(program, "last", {1, 1, 1},
      createImage({CL_RG, CL_SIGNED_INT16}, CL_MEM_OBJECT_IMAGE3D, {2, 3, 4}, pixels), out);
  EXPECT_EQ(readBuffer<cl_int>(out), (std::vector<cl_int>{-5, -300, 0, 1}));
}

/// Every Clang defines __VERSION__, which is no number, so that no probe can learn it.
struct UnknownMacro : Program {
  KernelHandle kernelWith(const std::string& real, const std::string& presumed) const {
    const auto kernel = [](const std::string& parameters, const char* factor) {
      return "__kernel void pick(" + parameters +
             ") { *out = read_imageui(image, (int2)(1, 0)).x * " + factor + "; }\n";
    };
    return createKernel(buildSource("#ifdef __VERSION__\n" + kernel(real, "factor") + "#else\n" +
                                    kernel(presumed, "0") + "#endif\n"),
                        "pick");
  }

  void expectPicks(cl_kernel kernel) const {
    EXPECT_EQ(queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 3u);
    setArguments(kernel, cl_ulong{2}, image, out);
    EXPECT_EQ(resultOf(kernel), 14u);
    const auto rg = create2D({2, 1, 1}, {1, 2, 3, 4}, rgUint8);
    setArgument(kernel, 1, rg);
    EXPECT_EQ(resultOf(kernel), 6u);
  }

  const std::string real = "ulong factor, __read_only image2d_t image, __global uint* out";
};

TEST_F(UnknownMacro, AddsArgument) {
  expectPicks(kernelWith(real, "__read_only image2d_t image, __global uint* out"));
}

TEST_F(UnknownMacro, MovesArguments) {
  expectPicks(
      kernelWith(real, "sampler_t sampler, __global uint* out, __read_only image2d_t image"));
}

TEST_F(UnknownMacro, ChangesOnlyBody) { expectPicks(kernelWith(real, real)); }

TEST_F(UnknownMacro, IsUndefinedAfterAll) {
  const auto program = buildSource(scaleKernelSource); // It tests OFFSET.
  const auto kernel = createKernel(program, "scale");
  setScaleArguments(kernel, 2);
  const auto rg = create2D({1, 1, 1}, {5, 0}, rgUint8);
  testing::internal::CaptureStderr();
  setArgument(kernel, 0, rg);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "") << "the spare is to be used";
  EXPECT_EQ(resultOf(kernel), 10u);
  EXPECT_EQ(runScale(program, 2), 14u);
}

} // namespace
} // namespace host
