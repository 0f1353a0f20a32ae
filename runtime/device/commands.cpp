#include "device/commands.h"

#include "device/calls.h"
#include "device/device.h"
#include "icd/handle_table.h"
#include "icd/info.h"
#include "icd/user_events.h"
#include "model/quirks.h"

#include <span>
#include <utility>

namespace clmend {
namespace {

/// What the last step's event cannot say of the whole command.
struct Summary {
  cl_command_type type;
  /// All of them, because of the quirk freed-failing-events.
  std::vector<Owned<cl_event>> earlierSteps;
};

using Summaries = HandleTable<cl_event, const Summary>;
using Notify = void (*)(cl_event, cl_int, void*);

/// A callback may ask about its event after the host has released it.
struct Callback {
  cl_event event;
  std::shared_ptr<const Summary> summary;
  Notify notify;
  void* data;
};

thread_local const Callback* runningCallback = nullptr;

std::shared_ptr<const Summary> summaryOf(cl_event event) {
  return runningCallback && runningCallback->event == event ? runningCallback->summary
                                                            : Summaries::get().find(event);
}

void runCallback(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<const Callback> callback(static_cast<Callback*>(data));
  const Callback* outer = std::exchange(runningCallback, callback.get());
  callback->notify(event, status, callback->data);
  runningCallback = outer;
}

cl_int setEventCallback(cl_event event, cl_int trigger, Notify notify, void* data) {
  const auto summary = summaryOf(event);
  if (!summary || !notify)
    return driver().clSetEventCallback(event, trigger, notify, data);
  return guarded([&] {
    auto* callback = new Callback{event, summary, notify, data};
    const cl_int status = driver().clSetEventCallback(event, trigger, runCallback, callback);
    if (status != CL_SUCCESS)
      delete callback;
    return status;
  });
}

cl_int getProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value,
                        size_t* needed) {
  const Reply reply{size, value, needed};
  const cl_int status = reply.from(driver().clGetEventProfilingInfo, event, name);
  const bool isOfStart = name >= CL_PROFILING_COMMAND_QUEUED && name <= CL_PROFILING_COMMAND_START;
  const auto summary = status == CL_SUCCESS && isOfStart ? summaryOf(event) : nullptr;
  return summary && !summary->earlierSteps.empty()
             ? reply.from(driver().clGetEventProfilingInfo, summary->earlierSteps[0].get(), name)
             : status;
}

} // namespace

bool Command::isGated() {
  if (isGated_)
    return *isGated_;
  const bool mayBeGated = userEventsMatter() && (waitCount_ == 0) == !waitList_;
  for (cl_event event : std::span(waitList_, mayBeGated ? waitCount_ : 0))
    failure_ = std::min(failure_, askOrZero<cl_int>(driver().clGetEventInfo, event,
                                                    CL_EVENT_COMMAND_EXECUTION_STATUS));
  if (failure_ < CL_COMPLETE)
    relay_.reset(create(createUserEvent, context()));
  return isGated_.emplace(mayBeGated && hasOpenUserEvent(context()));
}

std::vector<cl_event> Command::nextWaits() {
  std::vector<cl_event> waits;
  if (!steps_.empty())
    waits.push_back(steps_.back().get());
  // Every step waits for the host's events, because of the quirk unseen-failed-commands.
  if (isGated() && relay_)
    waits.push_back(relay_.get());
  else if (isGated())
    waits.insert(waits.end(), waitList_, waitList_ + waitCount_);
  return waits;
}

void Command::addStep(Owned<cl_event> event) {
  cl_event added = steps_.emplace_back(std::move(event)).get();
  if (isGated())
    holdBehindUserEvents(context(), added);
}

void Command::passOnFailure() {
  if (const Owned<cl_event> relay = std::move(relay_))
    setUserEventStatus(relay.get(), failure_);
}

cl_bool Command::blocking(cl_bool isWanted) {
  blocksAtEnd_ = isWanted && isGated();
  return isWanted && !blocksAtEnd_;
}

cl_mem Command::scratch(size_t size) {
  return keep(
      Owned<cl_mem>(create(driver().clCreateBuffer, context(), CL_MEM_READ_WRITE, size, nullptr)));
}

void Command::finish(cl_command_type type) {
  cl_event last = steps_.back().get();
  if (isGated() && !scratch_.empty() && firstDevice(context()).needsRemedy(quirk::earlyFrees))
    for (Owned<cl_mem>& buffer : scratch_)
      holdBehindUserEvents(context(), last, std::move(buffer));
  passOnFailure();
  if (blocksAtEnd_)
    check(driver().clWaitForEvents(1, &last));
  if (!event_)
    return;
  Owned<cl_event> hosts = std::move(steps_.back());
  steps_.pop_back();
  Summaries::get().add(last, std::make_shared<const Summary>(Summary{type, std::move(steps_)}));
  *event_ = hosts.release();
}

cl_context Command::context() const {
  return ask<cl_context>(driver().clGetCommandQueueInfo, queue_, CL_QUEUE_CONTEXT);
}

void installEventCalls(cl_icd_dispatch& calls) {
  calls.clCreateUserEvent = createUserEvent;
  calls.clSetUserEventStatus = setUserEventStatus;
  calls.clSetEventCallback = setEventCallback;
  calls.clGetEventProfilingInfo = getProfilingInfo;
  calls.clRetainEvent = [](cl_event event) {
    Summaries::get().retain(event);
    countUserEventReference(event, 1);
    return driver().clRetainEvent(event);
  };
  calls.clReleaseEvent = [](cl_event event) {
    Summaries::get().release(event);
    countUserEventReference(event, -1);
    return driver().clReleaseEvent(event);
  };
  calls.clGetEventInfo = [](cl_event event, cl_event_info name, size_t size, void* value,
                            size_t* needed) {
    const Reply reply{size, value, needed};
    if (name == CL_EVENT_COMMAND_TYPE)
      if (const auto summary = summaryOf(event))
        return reply.value<cl_command_type>(summary->type);
    return reply.from(driver().clGetEventInfo, event, name);
  };
}

} // namespace clmend
