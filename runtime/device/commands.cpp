#include "device/commands.h"

#include "device/device.h"
#include "device/handle_table.h"
#include "device/info.h"
#include "doors/calls.h"
#include "model/quirks.h"

namespace clmend {
namespace {

using EventTypes = HandleTable<cl_event, const cl_command_type>;

} // namespace

cl_mem Command::scratch(size_t size, const void* contents) {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
  return scratch_
      .emplace_back(
          create(driver().clCreateBuffer, context(), flags, size, const_cast<void*>(contents)))
      .get();
}

void Command::finish(cl_command_type type) {
  if (!scratch_.empty() && firstDevice(context()).queried().hasQuirk(quirk::earlyFrees))
    for (Owned<cl_mem>& buffer : scratch_)
      driver().clSetEventCallback(
          last_.get(), CL_COMPLETE,
          [](cl_event, cl_int, void* kept) { Release()(static_cast<cl_mem>(kept)); },
          buffer.release());
  if (!event_)
    return;
  EventTypes::get().add(last_.get(), std::make_shared<const cl_command_type>(type));
  *event_ = last_.release();
}

cl_context Command::context() const {
  return ask<cl_context>(driver().clGetCommandQueueInfo, queue_, CL_QUEUE_CONTEXT);
}

void installEventCalls(cl_icd_dispatch& calls) {
  calls.clRetainEvent = [](cl_event event) {
    EventTypes::get().retain(event);
    return driver().clRetainEvent(event);
  };
  calls.clReleaseEvent = [](cl_event event) {
    EventTypes::get().release(event);
    return driver().clReleaseEvent(event);
  };
  calls.clGetEventInfo = [](cl_event event, cl_event_info name, size_t size, void* value,
                            size_t* needed) {
    const Reply reply{size, value, needed};
    if (name == CL_EVENT_COMMAND_TYPE)
      if (const auto type = EventTypes::get().find(event))
        return reply.value<cl_command_type>(*type);
    return reply.from(driver().clGetEventInfo, event, name);
  };
}

} // namespace clmend
