// One program that is built for each device apart, with that device's own options.
#include "support/binary.hpp"
#include "support/device_fixture.hpp"

#include <future>

namespace host {
namespace {

/// Gives OFFSET more than `seven`, and needs a mend unless OFFSET is 0.
constexpr const char* perDeviceSource = R"(
#if OFFSET
#define OUT __global __write_only uint*
#else
#define OUT __global uint*
#endif
#if OFFSET == 2
__kernel void seven(OUT out) { out[0] = 0; }
#else
__kernel void seven(ulong factor, OUT out) { out[0] = 7 * factor + OFFSET; }
#endif
#if OFFSET == 3
#error not for this device
#endif
)";

using Results = std::pair<cl_uint, cl_uint>;

cl_int buildFor(cl_program program, cl_device_id device, int offset) {
  return clBuildProgram(program, 1, &device, ("-DOFFSET=" + std::to_string(offset)).c_str(),
                        nullptr, nullptr);
}

ProgramHandle buildInTurn(const MultiDevice& bench, const char* source, int first, int second) {
  ProgramHandle program = bench.createProgram(source);
  check(buildFor(program, bench.device, first));
  check(buildFor(program, bench.secondDevice, second));
  return program;
}

/// The arguments are set once, for both devices.
Results resultsOnBoth(MultiDevice& bench, cl_kernel kernel) {
  const cl_uint first = bench.resultOf(kernel);
  std::swap(bench.queue, bench.secondQueue);
  const cl_uint second = bench.resultOf(kernel);
  std::swap(bench.queue, bench.secondQueue);
  return {first, second};
}

Results sevenOnBoth(MultiDevice& bench, cl_program program) {
  const auto kernel = createKernel(program, "seven");
  setArguments(kernel, cl_ulong{1}, bench.out);
  return resultsOnBoth(bench, kernel);
}

TEST_F(MultiDevice, KeepsEachBuild) {
  for (const auto& [first, second] : {Results{0, 1}, {1, 0}, {0, 0}, {1, 1}}) {
    const auto program = buildInTurn(*this, perDeviceSource, first, second);
    EXPECT_EQ(sevenOnBoth(*this, program), Results(7 + first, 7 + second));
    EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS),
              "-DOFFSET=" + std::to_string(first));
  }
}

TEST_F(MultiDevice, KeepsBuildsThatRunAtOnce) {
  const auto program = createProgram(perDeviceSource);
  auto other = std::async(std::launch::async, buildFor, program.get(), secondDevice, 0);
  check(buildFor(program, device, 1));
  check(other.get());
  EXPECT_EQ(sevenOnBoth(*this, program), Results(8, 7));
}

TEST_F(MultiDevice, RebuildsForOneAndThenForAll) {
  const auto program = buildSource(perDeviceSource, "-DOFFSET=0");
  check(buildFor(program, secondDevice, 1));
  EXPECT_EQ(sevenOnBoth(*this, program), Results(7, 8));
  build(program, "-DOFFSET=1");
  EXPECT_EQ(sevenOnBoth(*this, program), Results(8, 8));
}

TEST_F(MultiDevice, FailedBuildLeavesOtherDevice) {
  const auto program = createProgram(perDeviceSource);
  const auto statusOn = [&](cl_device_id which) {
    return queryValue<cl_build_status>(clGetProgramBuildInfo, program, which,
                                       CL_PROGRAM_BUILD_STATUS);
  };
  check(buildFor(program, device, 1));
  EXPECT_EQ(statusOn(secondDevice), CL_BUILD_NONE);
  EXPECT_EQ(buildFor(program, secondDevice, 3), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(statusOn(device), CL_BUILD_SUCCESS);
  EXPECT_EQ(statusOn(secondDevice), CL_BUILD_ERROR);
  const auto kernel = createKernel(program, "seven");
  EXPECT_EQ(runSeven(kernel, 1), 8u);
  EXPECT_EQ(clEnqueueTask(secondQueue, kernel, 0, nullptr, nullptr), CL_INVALID_PROGRAM_EXECUTABLE);
}

TEST_F(MultiDevice, MakesKernelsOfSeparateBuildsInEveryWay) {
  const auto program = buildInTurn(*this, perDeviceSource, 0, 1);
  cl_kernel made = nullptr;
  check(clCreateKernelsInProgram(program, 1, &made, nullptr));
  KernelHandle kernel = made;
  setArguments(kernel, cl_ulong{2}, out);
  kernel = clCloneKernel(kernel, Checked());
  EXPECT_EQ(resultsOnBoth(*this, kernel), Results(14, 15));
  for (cl_device_id each : twoDevices())
    EXPECT_GT(
        queryValue<std::size_t>(clGetKernelWorkGroupInfo, kernel, each, CL_KERNEL_WORK_GROUP_SIZE),
        0u);
  EXPECT_EQ(buildFor(program, device, 2), CL_INVALID_OPERATION);

  kernel.reset();
  check(buildFor(program, device, 2));
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateKernel(program, "seven", &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_KERNEL_DEFINITION);
}

TEST_F(MultiDevice, ReloadsSeparateBuildsInTurn) {
  const auto program = loadBinaries(context, binariesOf(buildInTurn(*this, perDeviceSource, 0, 1)));
  check(buildFor(program, secondDevice, 1));
  check(buildFor(program, device, 0));
  EXPECT_EQ(sevenOnBoth(*this, program), Results(7, 8));
}

TEST_F(MultiDevice, LinksSeparateCompilations) {
  const auto object = createProgram(perDeviceSource);
  check(clCompileProgram(object, 1, &device, "-DOFFSET=0", 0, nullptr, nullptr, nullptr, nullptr));
  check(clCompileProgram(object, 1, &secondDevice, "-DOFFSET=1", 0, nullptr, nullptr, nullptr,
                         nullptr));
  const cl_program input = object;
  const ProgramHandle program =
      clLinkProgram(context, 0, nullptr, "", 1, &input, nullptr, nullptr, Checked());
  EXPECT_EQ(sevenOnBoth(*this, program), Results(7, 8));
}

TEST_F(MultiDevice, LaunchVariantsKeepEachDevicesOptions) {
  const auto built = buildInTurn(*this, scaleKernelSource, 100, 200);
  const auto reloaded = loadBinaries(context, binariesOf(built));
  build(reloaded);
  for (cl_program program : {built.get(), reloaded.get()}) {
    const auto kernel = createKernel(program, "scale");
    setScaleArguments(kernel, 1);
    EXPECT_EQ(resultsOnBoth(*this, kernel), Results(107, 207));
  }
}

} // namespace
} // namespace host
