// Objects may be released in any order while commands still wait to use them.
#include "support/lifetime_fixture.hpp"

#include <algorithm>
#include <atomic>
#include <random>
#include <set>

namespace host {
namespace {

/// An order of release has a letter for each object: context, program, queue, kernel, image,
/// buffer, sampler and event.
constexpr std::string_view objects = "cpqkibse";

/// A write to an image, a launch and a read, all behind a user event.
class Flight {
public:
  /// Takes a reference to each.
  Flight(cl_device_id device, cl_context context, cl_program program)
      : context(context), program(program),
        queue(clCreateCommandQueue(context, device, 0, Checked())),
        buffer(clCreateBuffer(context, CL_MEM_READ_WRITE, 16, nullptr, Checked())),
        image(Lifetimes::createOver(context, buffer)),
        sampler(clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST,
                                Checked())),
        kernel(createKernel(program, "scale")), gate(clCreateUserEvent(context, Checked())) {
    check(clRetainContext(context));
    check(clRetainProgram(program));
    check(clSetMemObjectDestructorCallback(
        buffer, [](cl_mem, void* flag) { raise(flag); }, &isBufferGone));

    const MemoryHandle out =
        clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof result, nullptr, Checked());
    const cl_event waitList[] = {gate};
    cl_event next = nullptr;
    check(clEnqueueWriteImage(queue, image, CL_FALSE, zeroOrigin.data(), Lifetimes::pixel.data(), 0,
                              0, pixels.data(), 1, waitList, &next));
    event = next;
    setArguments(kernel, image, sampler, cl_uint{3});
    check(clSetKernelArg(kernel, 3, sizeof(cl_uint), nullptr));
    setArgument(kernel, 4, out);
    check(clEnqueueTask(queue, kernel, 0, nullptr, nullptr));
    check(clEnqueueReadBuffer(queue, out, CL_FALSE, 0, sizeof result, &result, 0, nullptr, &next));
    last = next;
    check(clFlush(queue));
  }

  void expectSurvives(std::string_view order) {
    SCOPED_TRACE(order);
    for (const char letter : order) {
      std::size_t index = 0;
      const auto release = [&](auto&... handles) {
        ((objects[index++] == letter ? handles.reset() : void()), ...);
      };
      release(context, program, queue, kernel, image, buffer, sampler, event);
    }
    EXPECT_FALSE(isBufferGone);
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    const cl_event waitList[] = {last};
    check(clWaitForEvents(1, waitList));
    EXPECT_EQ(result, 21u);
    gate.reset();
    last.reset();
    for (int attempt = 0; attempt < 1000 && !isBufferGone; ++attempt)
      std::this_thread::yield();
    ASSERT_TRUE(eventually([&] { return isBufferGone.load(); }));
  }

private:
  static void raise(void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }

  std::atomic<bool> isBufferGone = false;
  const Bytes pixels{7, 0};
  cl_uint result = 0;
  ContextHandle context;
  ProgramHandle program;
  QueueHandle queue;
  MemoryHandle buffer;
  MemoryHandle image;
  SamplerHandle sampler;
  KernelHandle kernel;
  EventHandle gate;
  EventHandle event;
  EventHandle last;
};

/// Orders in which every three objects come in each of their six orders.
std::vector<std::string> coveringOrders() {
  constexpr std::size_t tripleCount = 8 * 7 * 6;
  std::mt19937 random(1);
  std::vector<std::string> orders;
  std::set<std::string> covered;
  while (covered.size() < tripleCount) {
    std::string order(objects);
    std::set<std::string> best;
    orders.emplace_back();
    for (int attempt = 0; attempt < 50; ++attempt) {
      std::ranges::shuffle(order, random);
      std::set<std::string> triples = covered;
      for (std::size_t first = 0; first < order.size(); ++first)
        for (std::size_t second = first + 1; second < order.size(); ++second)
          for (std::size_t third = second + 1; third < order.size(); ++third)
            triples.insert({order[first], order[second], order[third]});
      if (triples.size() > best.size()) {
        best = std::move(triples);
        orders.back() = order;
      }
    }
    covered = std::move(best);
  }
  return orders;
}

TEST_F(Lifetimes, EveryOrderWithinOneProgram) {
  const auto program = buildSource(scaleKernelSource);
  std::string order(objects);
  std::sort(order.begin() + 2, order.end());
  do
    Flight(device, context, program).expectSurvives(order);
  while (!HasFailure() && std::next_permutation(order.begin() + 2, order.end()));
}

/// Each of these orders costs a build, so the 40,320 are sampled.
TEST_F(Lifetimes, EveryOrderOfAnyThreeWithContextAndProgram) {
  for (const std::string& order : coveringOrders()) {
    auto bench = std::make_unique<Workbench>(device);
    Flight flight(device, bench->context, bench->buildSource(scaleKernelSource));
    bench.reset();
    flight.expectSurvives(order);
  }
}

using SubDevices = Fixture;

/// The first sub-device is asked about but never built for, and the next may get its handle.
TEST_F(SubDevices, AreReleasedAndMadeAgain) {
  for (int round = 0; round < 3; ++round) {
    const cl_device_partition_property byCounts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                     CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id part = nullptr;
    check(clCreateSubDevices(device, byCounts, 1, &part, nullptr));
    const Handle<cl_device_id, clReleaseDevice> owner = part;
    EXPECT_TRUE(queryValue<cl_bool>(clGetDeviceInfo, part, CL_DEVICE_IMAGE_SUPPORT));
    if (round == 0)
      continue;
    const Workbench bench(part);
    const auto program = bench.createProgram(copyKernelSource);
    check(clBuildProgram(program, 1, &part, "", nullptr, nullptr));
    EXPECT_NO_THROW(createKernel(program, "copy"));
  }
}

} // namespace
} // namespace host
