// Reproducers for where a driver breaks the specification. They run on the driver alone, and each
// asserts what the specification says.
#include "support/fixture.hpp"

#include <atomic>
#include <future>

namespace host {
namespace {

using Uints = std::vector<cl_uint>;

constexpr const char* storeSource = "kernel void store(global uint* out, uint n) { *out = n; }";

struct Does : Fixture {
  /// Writes to `out` once the gate is open.
  EventHandle writeBehindGate(cl_command_queue on) const {
    const cl_event waitList[] = {gate};
    cl_event event = nullptr;
    check(clEnqueueWriteBuffer(on, out, CL_FALSE, 0, sizeof seven, &seven, 1, waitList, &event));
    return event;
  }

  void openGate() const { check(clSetUserEventStatus(gate, CL_COMPLETE)); }

  static constexpr cl_uint seven = 7;
  MemoryHandle out = createBuffer(Uints(1));
  EventHandle gate = clCreateUserEvent(context, Checked());
};

TEST_F(Does, CopyImageInKernel) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  Bytes pixels = patternBytes(16);
  const MemoryHandle source =
      clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &rgbaUint8, 2, 2, 0, pixels.data(), Checked());
  const MemoryHandle target = clCreateImage2D(context, 0, &rgbaUint8, 2, 2, 0, nullptr, Checked());
  setArguments(kernel, source, target);
  launch(kernel, {2, 2, 1});
  EXPECT_EQ(readImage(target, {2, 2, 1}), pixels);
}

TEST_F(Does, CountMappings) {
  void* mapped =
      clEnqueueMapBuffer(queue, out, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr, Checked());
  EXPECT_EQ(queryValue<cl_uint>(clGetMemObjectInfo, out, CL_MEM_MAP_COUNT), 1u);
  check(clEnqueueUnmapMemObject(queue, out, mapped, 0, nullptr, nullptr));
  check(clFinish(queue));
}

TEST_F(Does, ProfileTimeSpentWaiting) {
  const QueueHandle profiled =
      clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, Checked());
  const EventHandle event = writeBehindGate(profiled);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  openGate();
  check(clFinish(profiled));
  EXPECT_GT(queryValue<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START) -
                queryValue<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_QUEUED),
            10'000'000u);
}

TEST_F(Does, KeepArgumentsOfWaitingLaunch) {
  const auto kernel = createKernel(buildSource(storeSource), "store");
  const cl_event waitList[] = {gate};
  setArguments(kernel, out, cl_uint{1});
  check(clEnqueueTask(queue, kernel, 1, waitList, nullptr));
  setArguments(kernel, out, cl_uint{2});
  openGate();
  EXPECT_EQ(readBuffer<cl_uint>(out), Uints{1});
}

TEST_F(Does, KeepBufferOfWaitingCommand) {
  static std::atomic<bool> isGone;
  check(clSetMemObjectDestructorCallback(out, [](cl_mem, void*) { isGone = true; }, nullptr));
  const EventHandle event = writeBehindGate(queue);
  out.reset();
  EXPECT_FALSE(isGone);
  openGate();
  check(clFinish(queue));
}

TEST_F(Does, FlushWithoutWaiting) {
  const EventHandle event = writeBehindGate(queue);
  auto flush = std::async(std::launch::async, [&] { return clFlush(queue); });
  EXPECT_EQ(flush.wait_for(std::chrono::seconds(2)), std::future_status::ready);
  openGate();
  check(flush.get());
  check(clFinish(queue));
}

TEST_F(Does, LaunchFromManyThreads) {
  const auto program = buildSource(storeSource);
  std::vector<std::future<void>> threads;
  for (cl_uint thread = 0; thread < 8; ++thread)
    threads.push_back(std::async(std::launch::async, [&] {
      const auto own = createBuffer(Uints(1));
      for (cl_uint round = 1; round < 200; ++round) {
        run(program, "store", {1, 1, 1}, own, round);
        ASSERT_EQ(readBuffer<cl_uint>(own), Uints{round});
      }
    }));
  for (auto& thread : threads)
    thread.get();
}

/// Signed arithmetic makes Rusticl's compiler choose SPIR-V 1.4 for one unit.
TEST_F(Does, LinkUnitsWithAndWithoutSignedArithmetic) {
  const auto caller =
      createProgram("int next(int); kernel void k(global int* out) { *out = next(6); }");
  const auto helper = createProgram("int next(int n) { return n + 1; }");
  const cl_program units[] = {caller, helper};
  for (cl_program unit : units)
    check(clCompileProgram(unit, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  const ProgramHandle program =
      clLinkProgram(context, 0, nullptr, "", 2, units, nullptr, nullptr, Checked());
  run(program, "k", {1, 1, 1}, out);
  EXPECT_EQ(readBuffer<cl_uint>(out), Uints{7});
}

/// LLVM narrows this switch to three bits.
TEST_F(Does, SwitchOnBitField) {
  const auto program = buildSource(R"(
    kernel void choose(global uint* out, uint4 values, uint word) {
      switch (word >> 24 & 7) {
      case 0: *out = values.x; break;
      case 1: *out = values.y; break;
      case 2: *out = values.z; break;
      case 3: *out = values.w; break;
      default: *out = 0;
      }
    })");
  run(program, "choose", {1, 1, 1}, out, cl_uint4{{11, 12, 13, 14}}, cl_uint{0x32000000});
  EXPECT_EQ(readBuffer<cl_uint>(out), Uints{13});
}

TEST_F(Does, RejectKernelOfFailedBuild) {
  const auto program = createProgram("kernel void k(void) { undeclared; }");
  ASSERT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  cl_int status = CL_SUCCESS;
  const KernelHandle kernel = clCreateKernel(program, "k", &status);
  EXPECT_EQ(status, CL_INVALID_PROGRAM_EXECUTABLE);
}

TEST_F(Does, RejectMissingWaitList) {
  cl_uint value = 0;
  EXPECT_EQ(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, 4, &value, 1, nullptr, nullptr),
            CL_INVALID_EVENT_WAIT_LIST);
}

TEST_F(Does, RejectBufferOfAnotherContext) {
  cl_uint value = 0;
  EXPECT_EQ(clEnqueueReadBuffer(Workbench().queue, out, CL_TRUE, 0, 4, &value, 0, nullptr, nullptr),
            CL_INVALID_CONTEXT);
}

TEST_F(Does, RejectValueForLocalArgument) {
  const auto kernel = createKernel(buildSource("kernel void k(local uint* scratch) {}"), "k");
  const cl_ulong value = 0;
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof value, &value), CL_INVALID_ARG_VALUE);
}

} // namespace
} // namespace host
