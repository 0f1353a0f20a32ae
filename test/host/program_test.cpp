// Building programs that use images, and what they report afterwards.
#include "support/program_fixture.hpp"

#include <atomic>

namespace host {
namespace {

TEST_F(Program, ReportsOriginalSourceAndOptions) {
  const auto program = createProgram(scaleKernelSource);
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
  build(program, "-D OFFSET=1");
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_SUCCESS);
  EXPECT_EQ(queryText(clGetProgramInfo, program, CL_PROGRAM_SOURCE), scaleKernelSource);
  EXPECT_EQ(queryText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS),
            "-D OFFSET=1");
  EXPECT_EQ(queryValue<cl_context>(clGetProgramInfo, program, CL_PROGRAM_CONTEXT), context.get());
  EXPECT_EQ(runScale(program, 2), 15u);
}

TEST_F(Program, ConcatenatesSources) {
  const std::string source = scaleKernelSource;
  const std::size_t middle = source.find("2d_t");
  const char* pieces[] = {"#define OFFSET 100\n", source.c_str(), source.c_str() + middle};
  const std::size_t lengths[] = {0, middle, source.size() - middle};
  const ProgramHandle program = clCreateProgramWithSource(context, 3, pieces, lengths, Checked());
  build(program);
  EXPECT_EQ(queryText(clGetProgramInfo, program, CL_PROGRAM_SOURCE), pieces[0] + source);
  EXPECT_EQ(runScale(program, 1), 107u);
}

TEST_F(Program, RebuildsWithOtherOptions) {
  const auto program = buildSource(scaleKernelSource, "-DOFFSET=100");
  EXPECT_EQ(runScale(program, 1), 107u);
  check(clFinish(queue));
  // A driver may hold on to the kernel for a moment after its launch completes.
  ASSERT_TRUE(eventually([&] {
    return clBuildProgram(program, 0, nullptr, "-DOFFSET=200", nullptr, nullptr) !=
           CL_INVALID_OPERATION;
  }));
  EXPECT_EQ(runScale(program, 1), 207u);
}

TEST_F(Program, RefusesRebuildWhileKernelExists) {
  const auto program = buildSource(scaleKernelSource);
  const auto kernel = createKernel(program, "scale");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-DOFFSET=1", nullptr, nullptr),
            CL_INVALID_OPERATION);
  setScaleArguments(kernel, 1);
  EXPECT_EQ(resultOf(kernel), 7u);
}

TEST_F(Program, RecoversFromFailedBuild) {
  const auto program = createProgram(scaleKernelSource);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-DOFFSET=undeclared", nullptr, nullptr),
            CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateKernel(program, "scale", &status), nullptr);
  EXPECT_EQ(status, CL_INVALID_PROGRAM_EXECUTABLE);
  build(program, "-DOFFSET=1");
  EXPECT_EQ(runScale(program, 1), 8u);
}

TEST_F(Program, LogHasOriginalLineNumbers) {
  const auto program = createProgram(std::string(40, '\n') + R"(
    __kernel void broken(__read_only image2d_t image, sampler_t sampler, __global float4* out) {
      out[0] = read_imagef(image, sampler, (int2)(0, 0));
      out[1] = undeclaredName;
    })");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  const std::string log = buildLog(program);
  EXPECT_NE(log.find(":44:16:"), std::string::npos) << log;
  EXPECT_NE(log.find("undeclaredName"), std::string::npos) << log;
}

struct Notice {
  std::atomic<cl_program> program;
  std::atomic<int> calls;
};

void CL_CALLBACK recordBuild(cl_program program, void* notice) {
  static_cast<Notice*>(notice)->program = program;
  ++static_cast<Notice*>(notice)->calls;
}

TEST_F(Program, CallsBackOnceAfterBuild) {
  const auto program = createProgram(scaleKernelSource);
  Notice notice{};
  check(clBuildProgram(program, 0, nullptr, "", recordBuild, &notice));
  ASSERT_TRUE(eventually([&] { return notice.calls > 0; }));
  EXPECT_EQ(notice.program, program.get());
  EXPECT_EQ(runScale(program, 1), 7u);
  EXPECT_EQ(notice.calls, 1);
}

TEST_F(Program, CallsBackOnceAfterFailedBuild) {
  const auto program = createProgram(scaleKernelSource);
  Notice notice{};
  // The status may come before the outcome is known.
  clBuildProgram(program, 0, nullptr, "-DOFFSET=undeclared", recordBuild, &notice);
  ASSERT_TRUE(eventually([&] { return notice.calls > 0; }));
  EXPECT_EQ(notice.program, program.get());
  EXPECT_EQ(buildInfo<cl_build_status>(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  EXPECT_EQ(notice.calls, 1);
}

TEST_F(Program, KernelOutlivesProgramHandle) {
  auto program = buildSource(scaleKernelSource);
  const cl_program original = program;
  const auto kernel = createKernel(program, "scale");
  program.reset();
  setScaleArguments(kernel, 3);
  EXPECT_EQ(resultOf(kernel), 21u);
  ASSERT_EQ(queryValue<cl_program>(clGetKernelInfo, kernel, CL_KERNEL_PROGRAM), original);
  EXPECT_EQ(queryText(clGetProgramInfo, original, CL_PROGRAM_SOURCE), scaleKernelSource);
  EXPECT_EQ(runScale(original, 4), 28u);
}

TEST_F(Program, LaunchOutlivesEveryHandleButQueueAndResult) {
  auto program = buildSource(scaleKernelSource);
  auto kernel = createKernel(program, "scale");
  setScaleArguments(kernel, 3);
  launch(kernel, {1, 1, 1});
  context.reset();
  program.reset();
  image.reset();
  sampler.reset();
  kernel.reset();
  EXPECT_EQ(readBuffer<cl_uint>(out).front(), 21u);
}

} // namespace
} // namespace host
