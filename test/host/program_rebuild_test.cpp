// A build that is turned down leaves the earlier one, whether or not either needs a mend.
#include "support/program_fixture.hpp"

namespace host {
namespace {

struct Rebuild : Program {
  void expectRefusedWithKernel(const std::string& first, const char* second) const {
    const auto program = buildSource(sevenKernelSource, first);
    const auto kernel = createKernel(program, "seven");
    EXPECT_EQ(clBuildProgram(program, 0, nullptr, second, nullptr, nullptr), CL_INVALID_OPERATION);
    EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), first);
    EXPECT_EQ(runSeven(kernel, 2), 14u);
    EXPECT_EQ(runSeven(createKernel(program, "seven"), 3), 21u);
  }
};

TEST_F(Rebuild, RefusesPlainAfterMended) { expectRefusedWithKernel("-DNEEDS_MEND", "-DOTHER"); }

TEST_F(Rebuild, RefusesMendedAfterPlain) { expectRefusedWithKernel("-DOTHER", "-DNEEDS_MEND"); }

TEST_F(Rebuild, RefusesLoweredAfterPlain) {
  const auto program = buildSource(std::string(sevenKernelSource) + "#ifdef OFFSET" +
                                   scaleKernelSource + "#endif\n");
  auto kernel = createKernel(program, "seven");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-DOFFSET=1", nullptr, nullptr),
            CL_INVALID_OPERATION);
  kernel.reset();
  build(program, "-DOFFSET=1");
  EXPECT_EQ(runScale(program, 1), 8u);
}

TEST_F(Rebuild, MendsProgramThatOnlyItsKernelKept) {
  auto kernel = createKernel(buildSource(sevenKernelSource), "seven");
  const ProgramHandle program = queryValue<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  check(clRetainProgram(program));
  kernel.reset();
  build(program, "-DNEEDS_MEND");
  EXPECT_EQ(runSeven(createKernel(program, "seven"), 2), 14u);
}

TEST_F(Rebuild, BadArgumentsKeepEarlierBuild) {
  const auto program = buildSource(scaleKernelSource, "-DOFFSET=1");
  const cl_device_id none = nullptr;
  int data = 0;
  EXPECT_EQ(clBuildProgram(program, 1, &none, "", nullptr, nullptr), CL_INVALID_DEVICE);
  EXPECT_EQ(clBuildProgram(program, 1, nullptr, "", nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clBuildProgram(program, 0, &device, "", nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, &data), CL_INVALID_VALUE);
  EXPECT_EQ(runScale(program, 1), 8u);
}

} // namespace
} // namespace host
