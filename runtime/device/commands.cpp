#include "device/commands.h"

#include "device/calls.h"
#include "device/device.h"
#include "icd/handle_table.h"
#include "icd/info.h"
#include "model/quirks.h"

#include <utility>

namespace clmend {
namespace {

/// What the last step's event cannot say of the whole command.
struct Summary {
  cl_command_type type;
  Owned<cl_event> firstStep;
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
  return summary && summary->firstStep
             ? reply.from(driver().clGetEventProfilingInfo, summary->firstStep.get(), name)
             : status;
}

} // namespace

cl_mem Command::scratch(size_t size) {
  return scratch_
      .emplace_back(create(driver().clCreateBuffer, context(), CL_MEM_READ_WRITE, size, nullptr))
      .get();
}

void Command::finish(cl_command_type type) {
  if (!scratch_.empty() && firstDevice(context()).needsRemedy(quirk::earlyFrees))
    for (Owned<cl_mem>& buffer : scratch_)
      releaseAfter(last_.get(), std::move(buffer));
  if (!event_)
    return;
  Summaries::get().add(last_.get(),
                       std::make_shared<const Summary>(Summary{type, std::move(first_)}));
  *event_ = last_.release();
}

cl_context Command::context() const {
  return ask<cl_context>(driver().clGetCommandQueueInfo, queue_, CL_QUEUE_CONTEXT);
}

void installEventCalls(cl_icd_dispatch& calls) {
  calls.clSetEventCallback = setEventCallback;
  calls.clGetEventProfilingInfo = getProfilingInfo;
  calls.clRetainEvent = [](cl_event event) {
    Summaries::get().retain(event);
    return driver().clRetainEvent(event);
  };
  calls.clReleaseEvent = [](cl_event event) {
    Summaries::get().release(event);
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
