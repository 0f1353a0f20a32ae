// Eight threads build, set arguments, launch and release at once.
#include "support/program_fixture.hpp"

#include <future>
#include <latch>

namespace host {
namespace {

constexpr cl_uint threadCount = 8;
constexpr cl_uint rounds = 20;

/// Starts `work(thread)` on all the threads together, and passes on what they throw.
template <class Work>
void inParallel(Work work) {
  std::latch start(threadCount);
  std::vector<std::future<void>> threads;
  for (cl_uint thread = 0; thread < threadCount; ++thread)
    threads.push_back(std::async(std::launch::async, [&, thread] {
      start.arrive_and_wait();
      work(thread);
    }));
  for (auto& thread : threads)
    thread.get();
}

enum Sort : std::uint8_t { Plain, Mended, Lowered, SortCount };

ProgramHandle buildSort(const Workbench& bench, cl_uint sort) {
  return bench.buildSource(sort == Lowered ? scaleKernelSource : sevenKernelSource,
                           sort == Mended ? "-DNEEDS_MEND" : "");
}

KernelHandle kernelOf(cl_program program, cl_uint sort) {
  return createKernel(program, sort == Lowered ? "scale" : "seven");
}

/// Launches on new objects. Odd and even
/// factors use different formats, and so different variants.
void expectScales(const Workbench& bench, cl_command_queue queue, cl_kernel kernel, cl_uint sort,
                  cl_uint factor) {
  const auto out = bench.createBuffer(std::vector<cl_uint>(1));
  const auto image = bench.createImage(factor % 2 ? rgbaUint8 : rgUint8, CL_MEM_OBJECT_IMAGE2D,
                                       {1, 1, 1}, Bytes(4, 7));
  const auto sampler = bench.createSampler(false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  if (sort == Lowered) {
    setArguments(kernel, image, sampler, factor);
    check(clSetKernelArg(kernel, 3, sizeof(cl_uint), nullptr));
    setArgument(kernel, 4, out);
  } else {
    setArguments(kernel, cl_ulong{factor}, out);
  }
  check(clEnqueueTask(queue, kernel, 0, nullptr, nullptr));
  cl_uint result = 0;
  check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof result, &result, 0, nullptr, nullptr));
  EXPECT_EQ(result, 7 * factor);
}

struct Threads : Fixture {
  QueueHandle createQueue() const { return clCreateCommandQueue(context, device, 0, Checked()); }
};

TEST_F(Threads, BuildInSeparateContexts) {
  inParallel([&](cl_uint thread) {
    const Workbench bench(device);
    const cl_uint sort = thread % SortCount;
    const auto program = buildSort(bench, sort);
    for (cl_uint round = 0; round < rounds; ++round)
      expectScales(bench, bench.queue, kernelOf(program, sort), sort, thread + round);
  });
}

TEST_F(Threads, BuildInOneContextWithOneQueue) {
  inParallel([&](cl_uint thread) {
    const cl_uint sort = thread % SortCount;
    const auto kernel = kernelOf(buildSort(*this, sort), sort);
    for (cl_uint round = 0; round < rounds; ++round)
      expectScales(*this, queue, kernel, sort, thread + round);
  });
}

/// The threads race for each variant's build, and the last to finish with a program destroys it.
TEST_F(Threads, SharePrograms) {
  std::array<cl_program, SortCount> programs{};
  for (cl_uint sort = 0; sort < SortCount; ++sort) {
    const auto program = buildSort(*this, sort);
    programs[sort] = program;
    for (cl_uint thread = 0; thread < threadCount; ++thread)
      check(clRetainProgram(program));
  }
  inParallel([&](cl_uint thread) {
    const auto own = createQueue();
    for (const cl_uint sort : {Lowered, Mended, Plain}) {
      const ProgramHandle program = programs[sort];
      for (cl_uint round = 0; round < rounds; ++round) {
        EXPECT_EQ(queryValue<cl_build_status>(clGetProgramBuildInfo, program, device,
                                              CL_PROGRAM_BUILD_STATUS),
                  CL_BUILD_SUCCESS);
        expectScales(*this, own, kernelOf(program, sort), sort, thread + round);
      }
    }
  });
}

/// Only the setting of a kernel's arguments is not safe from several threads.
TEST_F(Threads, LaunchAndQueryOneKernel) {
  const auto kernel = createKernel(buildSource(copyKernelSource), "copy");
  constexpr Extent size{4, 2, 1};
  const auto source = create2D(size, patternBytes(16), rgUint8);
  const auto target = create2D(size, Bytes(16), rgUint8);
  setArguments(kernel, source, target);
  inParallel([&](cl_uint) {
    for (cl_uint round = 0; round < rounds; ++round) {
      check(clRetainKernel(kernel));
      const KernelHandle reference = kernel.get();
      EXPECT_GT(queryValue<std::size_t>(clGetKernelWorkGroupInfo, kernel, device,
                                        CL_KERNEL_WORK_GROUP_SIZE),
                0u);
      launch(kernel, size);
    }
  });
  EXPECT_EQ(readImage(target, size), patternBytes(16));
}

/// A handle that one thread frees is soon another's, as an image or as a buffer.
TEST_F(Threads, ReuseEachOthersHandles) {
  constexpr Extent size{4, 2, 1};
  const auto shared = create2D(size, patternBytes(16), rgUint8);
  inParallel([&](cl_uint) {
    const auto own = createQueue();
    for (cl_uint round = 0; round < 10 * rounds; ++round) {
      check(clRetainMemObject(shared));
      const MemoryHandle reference = shared.get();
      const auto image = create2D(size, patternBytes(16), rgUint8);
      const auto buffer = createBuffer(Bytes(16));
      cl_event event = nullptr;
      check(clEnqueueCopyImageToBuffer(own, image, buffer, zeroOrigin.data(), size.data(), 0, 0,
                                       nullptr, &event));
      const EventHandle copied = event;
      Bytes result(16);
      check(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, 16, result.data(), 0, nullptr, &event));
      const EventHandle read = event;
      EXPECT_EQ(result, patternBytes(16));
      EXPECT_EQ(queryValue<cl_int>(clGetEventInfo, copied, CL_EVENT_COMMAND_TYPE),
                CL_COMMAND_COPY_IMAGE_TO_BUFFER);
      EXPECT_EQ(queryValue<cl_int>(clGetEventInfo, read, CL_EVENT_COMMAND_TYPE),
                CL_COMMAND_READ_BUFFER);
    }
  });
}

} // namespace
} // namespace host
