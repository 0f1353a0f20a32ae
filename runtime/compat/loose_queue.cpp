#include "compat/loose_queue.h"

#include "icd/info.h"
#include "icd/user_events.h"

#include <algorithm>

namespace clmend {
namespace {

/// Also true of what is no event, which the driver is left to reject.
bool isFinished(cl_event event) {
  return askOrZero<cl_int>(driver().clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) <=
         CL_COMPLETE;
}

Owned<cl_event> retained(cl_event event) {
  check(driver().clRetainEvent(event));
  return Owned<cl_event>(event);
}

} // namespace

bool LooseQueue::Lane::isIdle() const { return calls == 0 && (!end || isFinished(end.get())); }

LooseQueue::LooseQueue(const cl_icd_dispatch& inOrder, cl_command_queue handle)
    : inOrder_(inOrder), handle_(handle),
      context_(ask<cl_context>(inOrder.clGetCommandQueueInfo, handle, CL_QUEUE_CONTEXT)) {}

std::vector<cl_command_queue> LooseQueue::queues() {
  const std::scoped_lock lock(mutex_);
  std::vector<cl_command_queue> all = {handle_};
  for (const Lane& lane : lanes_)
    all.push_back(lane.queue.get());
  return all;
}

bool LooseQueue::needsLanes() {
  const std::scoped_lock lock(mutex_);
  return hasOpenUserEvent(context_) || !std::ranges::all_of(lanes_, &Lane::isIdle);
}

LooseQueue::Gates LooseQueue::gatesOf(std::span<const cl_event> waits) const {
  Gates gates;
  for (cl_event event : waits) {
    if (isFinished(event))
      continue;
    auto* queue = ask<cl_command_queue>(inOrder_.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
    const auto lane =
        std::ranges::find(lanes_, queue, [](const Lane& each) { return each.queue.get(); });
    if (lane != lanes_.end())
      gates.insert(lane->gates.begin(), lane->gates.end());
    else if (queue != handle_)
      gates.insert(event);
  }
  std::erase_if(gates, isFinished);
  return gates;
}

LooseQueue::Lane& LooseQueue::laneFor(const Gates& gates) {
  if (const auto same = std::ranges::find(lanes_, gates, &Lane::gates); same != lanes_.end())
    return *same;
  auto lane = std::ranges::find_if(lanes_, &Lane::isIdle);
  if (lane == lanes_.end()) {
    const auto query = inOrder_.clGetCommandQueueInfo;
    lane = lanes_.insert(
        lane, {Owned<cl_command_queue>(
                  create(inOrder_.clCreateCommandQueue, context_,
                         ask<cl_device_id>(query, handle_, CL_QUEUE_DEVICE),
                         ask<cl_command_queue_properties>(query, handle_, CL_QUEUE_PROPERTIES)))});
  }
  std::vector<Owned<cl_event>> held;
  std::ranges::transform(gates, std::back_inserter(held), retained);
  lane->heldGates = std::move(held);
  lane->gates = gates;
  return *lane;
}

/// It is flushed, because another queue may come to wait for it.
Owned<cl_event> LooseQueue::mark(cl_command_queue queue) const {
  cl_event marker = nullptr;
  check(inOrder_.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker));
  Owned<cl_event> owner(marker);
  check(inOrder_.clFlush(queue));
  return owner;
}

cl_int LooseQueue::enqueue(std::span<const cl_event> waits, const Enqueue& command) {
  std::unique_lock lock(mutex_);
  if (barrier_ && isFinished(barrier_.get()))
    barrier_.reset();
  const auto barrier = barrier_;
  std::vector<cl_event> all(waits.begin(), waits.end());
  if (barrier)
    all.push_back(barrier.get());
  const Gates gates = gatesOf(all);
  Lane* lane = gates.empty() ? nullptr : &laneFor(gates);
  // A barrier may have gone to the handle alone.
  const Owned<cl_event> earlier = lane ? mark(handle_) : nullptr;
  if (lane) {
    all.push_back(earlier.get());
    ++lane->calls;
  }
  lock.unlock();
  const cl_int status =
      command(lane ? lane->queue.get() : handle_, all.size(), all.empty() ? nullptr : all.data());
  if (lane) {
    lock.lock();
    --lane->calls;
    lane->end = mark(lane->queue.get());
  }
  return status;
}

cl_int LooseQueue::synchronise(cl_command_type type, std::span<const cl_event> waits,
                               cl_event* event) {
  std::vector<Owned<cl_event>> ends;
  std::vector<cl_event> all(waits.begin(), waits.end());
  if (waits.empty()) {
    const std::scoped_lock lock(mutex_);
    all.push_back(ends.emplace_back(mark(handle_)).get());
    for (const Lane& lane : lanes_)
      if (!lane.isIdle())
        all.push_back(ends.emplace_back(mark(lane.queue.get())).get());
  }
  const bool isBarrier = type == CL_COMMAND_BARRIER;
  const auto call =
      isBarrier ? inOrder_.clEnqueueBarrierWithWaitList : inOrder_.clEnqueueMarkerWithWaitList;
  cl_event made = nullptr;
  check(enqueue(all, [&](auto... place) { return call(place..., &made); }));
  Owned<cl_event> owner(made);
  if (isBarrier) {
    const std::scoped_lock lock(mutex_);
    barrier_ = retained(made);
  }
  if (event)
    *event = owner.release();
  return CL_SUCCESS;
}

/// A driver's clFinish may wait only for what has not been flushed, so this waits for markers too.
void LooseQueue::finish() {
  for (cl_command_queue queue : queues()) {
    const Owned<cl_event> marker = mark(queue);
    check(inOrder_.clFinish(queue));
    cl_event end = marker.get();
    inOrder_.clWaitForEvents(1, &end); // A terminated command is no error of the queue's.
  }
}

} // namespace clmend
