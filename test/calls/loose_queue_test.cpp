// An out-of-order queue. Where a command would stand behind one that waits for the host, these
// hang.
#include "calls.hpp"

#include <thread>

namespace host {
namespace {

using RefusedQueue = Calls;

constexpr cl_bitfield looseAndTimed =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

struct LooseQueue : Calls {
  /// Appends a decimal digit to one number of `digits`.
  EventHandle append(cl_int at, cl_int digit, const std::vector<cl_event>& waits = {}) const {
    setArguments(kernel, digits, at, digit);
    return eventOf(clEnqueueTask, loose, kernel, waits.size(),
                   waits.empty() ? nullptr : waits.data());
  }

  Ints result() const {
    check(clFinish(loose));
    return readBuffer<cl_int>(digits);
  }

  QueueHandle loose = clCreateCommandQueue(context, device, looseAndTimed, Checked());
  ProgramHandle program = buildSource(
      "kernel void k(global int* n, int at, int digit) { n[at] = n[at] * 10 + digit; }");
  KernelHandle kernel = createKernel(program, "k");
  MemoryHandle digits = createBuffer(Ints(2));
};

TEST_F(LooseQueue, TellsItsProperties) {
  EXPECT_EQ(queryValue<cl_bitfield>(clGetCommandQueueInfo, loose, CL_QUEUE_PROPERTIES),
            looseAndTimed);
  const Properties list = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  const QueueHandle listed =
      clCreateCommandQueueWithProperties(context, device, list.data(), Checked());
  check(clRetainCommandQueue(listed));
  check(clReleaseCommandQueue(listed));
  EXPECT_EQ(queryValue<cl_bitfield>(clGetCommandQueueInfo, listed, CL_QUEUE_PROPERTIES), list[1]);
  EXPECT_EQ(queryList<cl_properties>(clGetCommandQueueInfo, listed, CL_QUEUE_PROPERTIES_ARRAY),
            list);
}

TEST_F(LooseQueue, LaterCommandsOvertake) {
  const auto late = createGate();
  const auto early = createGate();
  const auto fourth = append(0, 4, {late});
  const auto second = append(0, 2, {early});
  const auto fifth = append(0, 5, {fourth});
  const auto third = append(0, 3, {second});
  await(append(0, 1));
  check(clSetUserEventStatus(early, CL_COMPLETE));
  await(third);
  EXPECT_GT(statusOf(fourth), CL_COMPLETE);
  check(clSetUserEventStatus(late, CL_COMPLETE));
  EXPECT_EQ(result(), (Ints{12345, 0}));
  EXPECT_EQ(queryValue<cl_command_queue>(clGetEventInfo, fifth, CL_EVENT_COMMAND_QUEUE),
            loose.get());
}

TEST_F(LooseQueue, OvertakesWhatAnotherQueueHoldsUp) {
  const auto gate = createGate();
  cl_event wait = gate;
  const auto elsewhere = eventOf(clEnqueueMarkerWithWaitList, queue, 1, &wait);
  check(clFlush(queue));
  const auto held = append(0, 2, {elsewhere});
  await(append(0, 1));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(result(), (Ints{12, 0}));
}

TEST_F(LooseQueue, BarrierHoldsLaterCommandsAndMarkerDoesNot) {
  const auto gate = createGate();
  const auto held = append(0, 1, {gate});
  const auto marker = eventOf(clEnqueueMarkerWithWaitList, loose, 0, nullptr);
  await(append(1, 7));
  EXPECT_GT(statusOf(marker), CL_COMPLETE);
  const auto barrier = eventOf(clEnqueueBarrierWithWaitList, loose, 0, nullptr);
  const auto behind = append(0, 2);
  check(clFlush(loose));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_GT(statusOf(behind), CL_COMPLETE);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(result(), (Ints{12, 7}));
  EXPECT_EQ(typeOf(barrier), cl_command_type{CL_COMMAND_BARRIER});
}

TEST_F(LooseQueue, BlockedThreadHoldsUpNoOther) {
  const auto gate = createGate();
  cl_event wait = gate;
  Ints seen(2);
  std::thread reader([&] {
    EXPECT_EQ(clEnqueueReadBuffer(loose, digits, CL_TRUE, 0, 8, seen.data(), 1, &wait, nullptr), 0);
  });
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  await(append(1, 9));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  reader.join();
  EXPECT_EQ(seen, (Ints{0, 9}));
}

TEST_F(LooseQueue, MapsBehindUserEvent) {
  const auto gate = createGate();
  cl_event wait = gate;
  cl_event mapping = nullptr;
  auto* numbers = static_cast<cl_int*>(clEnqueueMapBuffer(loose, digits, CL_FALSE, CL_MAP_READ, 0,
                                                          8, 1, &wait, &mapping, Checked()));
  const EventHandle mapped = mapping;
  await(append(1, 3));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  await(mapped);
  EXPECT_EQ(numbers[1], 3);
  await(eventOf(clEnqueueUnmapMemObject, loose, digits, numbers, 0, nullptr));
}

TEST_F(LooseQueue, OutlivesItsRelease) {
  const auto gate = createGate();
  const auto held = append(0, 1, {gate});
  check(clFlush(loose));
  loose.reset();
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  await(held);
  EXPECT_EQ(readBuffer<cl_int>(digits), (Ints{1, 0}));
}

TEST_F(LooseQueue, GoesOnAfterFailedEvent) {
  const auto gate = createGate();
  const auto doomed = append(0, 1, {gate});
  check(clSetUserEventStatus(gate, -1));
  const auto next = createGate();
  const auto held = append(1, 2, {next});
  check(clSetUserEventStatus(next, CL_COMPLETE));
  await(held);
  EXPECT_EQ(result(), (Ints{0, 2}));
}

TEST_F(RefusedQueue, KeepsItsError) {
  EXPECT_EQ(errorOf(clCreateCommandQueue, context, device, looseAndTimed),
            CL_INVALID_QUEUE_PROPERTIES);
}

} // namespace
} // namespace host
