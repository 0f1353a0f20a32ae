// Binaries of programs that use images, saved and loaded as a host's cache does.
#include "support/binary.hpp"
#include "support/program_fixture.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

namespace host {
namespace {

ProgramHandle reload(const Workbench& bench, const std::vector<Bytes>& binaries) {
  ProgramHandle program = loadBinaries(bench.context, binaries);
  bench.build(program);
  return program;
}

/// A "threadsafe" death test starts the executable afresh and repeats the test up to the statement.
/// The variable tells that process to load the binary without ever seeing it built.
void expectCopiesInAnotherProcess(const Fixture& fixture, cl_image_format format) {
  constexpr const char* variable = "TEST_SAVED_BINARY";
  if (!std::getenv(variable)) {
    const std::string path = testing::TempDir() + "binary-" + std::to_string(getpid());
    const Bytes binary = binariesOf(fixture.buildSource(copyKernelSource)).front();
    std::ofstream(path, std::ios::binary) << std::string(binary.begin(), binary.end());
    setenv(variable, path.c_str(), 1);
  }
  const std::string path = std::getenv(variable);
  auto loadAndExit = [&] {
    std::ifstream file(path, std::ios::binary);
    const Bytes binary(std::istreambuf_iterator<char>(file), {});
    fixture.expectCopies(createKernel(reload(fixture, {binary}), "copy"), format);
    std::exit(testing::Test::HasFailure());
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(loadAndExit(), testing::ExitedWithCode(0), "");
  std::filesystem::remove(path);
  unsetenv(variable);
}

TEST_F(Program, BinaryKeepsOptionsAndArguments) {
  const auto program = reload(*this, binariesOf(buildSource(scaleKernelSource, "-DOFFSET=100")));
  EXPECT_EQ(runScale(program, 2), 114u);
  const auto kernel = createKernel(program, "scale");
  EXPECT_EQ(queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 5u);
  EXPECT_EQ(queryValue<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), program.get());
}

TEST_F(Program, BinaryTakesOptionsThatNeededMending) {
  const auto program = loadBinaries(context, binariesOf(buildSource(sevenKernelSource, "-O3")));
  for (const char* options : {"-O3", "-O3", "-cl-nv-maxrregcount=32 -cl-std=CL2.0 -DN=\"a b\""}) {
    build(program, options);
    EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS), options);
    EXPECT_EQ(runSeven(createKernel(program, "seven"), 2), 14u);
  }
}

TEST_F(Program, BinarySavedAfterLaunchTakesOtherImages) {
  const auto original = buildSource(scaleKernelSource);
  EXPECT_EQ(runScale(original, 1), 7u);
  const auto program = reload(*this, binariesOf(original));
  image = createImage({CL_RGBA, CL_UNSIGNED_INT16}, CL_MEM_OBJECT_IMAGE2D, {1, 1, 1},
                      std::vector<cl_ushort>{1000, 0, 0, 0});
  EXPECT_EQ(runScale(program, 1), 1000u);
}

TEST_F(Program, KernelOutlivesReloadedProgram) {
  auto program = loadBinaries(context, binariesOf(buildSource(scaleKernelSource)));
  build(program);
  const auto kernel = createKernel(program, "scale");
  program.reset();
  setScaleArguments(kernel, 3);
  EXPECT_EQ(resultOf(kernel), 21u);
}

TEST_F(Program, BinaryOfReloadedProgramLoadsAgain) {
  const auto once = reload(*this, binariesOf(buildSource(copyKernelSource)));
  expectCopies(createKernel(reload(*this, binariesOf(once)), "copy"));
}

TEST_F(Program, BinaryLoadsInAnotherProcess) { expectCopiesInAnotherProcess(*this, rgbaUint8); }

/// Needs CL_RG, which the program has not met when its binary is saved.
using BinaryWithRg = Fixture;

TEST_F(BinaryWithRg, LoadsInSameProcess) {
  const auto kernel =
      createKernel(reload(*this, binariesOf(buildSource(copyKernelSource))), "copy");
  expectCopies(kernel, rgUint8);
  expectCopies(kernel, rgbaUint8);
}

TEST_F(BinaryWithRg, LoadsInAnotherProcess) { expectCopiesInAnotherProcess(*this, rgUint8); }

} // namespace
} // namespace host
