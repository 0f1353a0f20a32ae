// The commands of OpenCL 1.2, each made of older ones behind one event.
#include "compat/calls.h"
#include "compat/supply.h"
#include "icd/info.h"
#include "icd/user_events.h"

#include <bit>
#include <span>

namespace clmend {
namespace {

/// What the host asked for, by the event of the command that stands for it.
using CommandTypes = HandleTable<cl_event, const cl_command_type>;

/// Gives the host the event, if it wants one.
void handOver(Owned<cl_event>& made, cl_command_type type, cl_event* event) {
  if (!event)
    return;
  CommandTypes::get().add(made.get(), std::make_shared<const cl_command_type>(type));
  *event = made.release();
}

cl_context contextOfQueue(cl_command_queue queue) {
  return ask<cl_context>(bareDriver().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT);
}

template <typename Value>
Value factOfMemory(cl_mem memory, cl_mem_info name) {
  return ask<Value>(bareDriver().clGetMemObjectInfo, memory, name);
}

template <cl_command_type type>
void markAfter(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList,
               cl_event* event) {
  require((waitCount == 0) == !waitList, CL_INVALID_EVENT_WAIT_LIST);
  if (waitList) {
    const cl_int status = bareDriver().clEnqueueWaitForEvents(queue, waitCount, waitList);
    check(status == CL_INVALID_EVENT ? CL_INVALID_EVENT_WAIT_LIST : status);
  } else if (type == CL_COMMAND_BARRIER) {
    check(bareDriver().clEnqueueBarrier(queue));
  }
  cl_event marker = nullptr;
  check(bareDriver().clEnqueueMarker(queue, &marker));
  Owned<cl_event> owner(marker);
  handOver(owner, type, event);
}

/// Objects also migrate by themselves, so only the order is left to keep.
void migrateByUse(cl_command_queue queue, cl_uint count, const cl_mem* objects,
                  cl_mem_migration_flags flags, cl_uint waitCount, const cl_event* waitList,
                  cl_event* event) {
  constexpr cl_mem_migration_flags known =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  require(count > 0 && objects && !(flags & ~known), CL_INVALID_VALUE);
  for (cl_mem memory : std::span(objects, count))
    require(factOfMemory<cl_context>(memory, CL_MEM_CONTEXT) == contextOfQueue(queue),
            CL_INVALID_CONTEXT);
  markAfter<CL_COMMAND_MIGRATE_MEM_OBJECTS>(queue, waitCount, waitList, event);
}

/// A copy, unlike a write, needs nothing of the host's once the call has returned.
void fillByCopy(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternSize,
                size_t offset, size_t size, cl_uint waitCount, const cl_event* waitList,
                cl_event* event) {
  cl_context context = contextOfQueue(queue);
  require(factOfMemory<cl_mem_object_type>(buffer, CL_MEM_TYPE) == CL_MEM_OBJECT_BUFFER,
          CL_INVALID_MEM_OBJECT);
  require(factOfMemory<cl_context>(buffer, CL_MEM_CONTEXT) == context, CL_INVALID_CONTEXT);
  const auto capacity = factOfMemory<size_t>(buffer, CL_MEM_SIZE);
  require(pattern && std::has_single_bit(patternSize) && patternSize <= sizeof(cl_long16) &&
              offset % patternSize == 0 && size % patternSize == 0 && offset <= capacity &&
              size <= capacity - offset,
          CL_INVALID_VALUE);
  if (size == 0) {
    markAfter<CL_COMMAND_FILL_BUFFER>(queue, waitCount, waitList, event);
    return;
  }
  std::string bytes(static_cast<const char*>(pattern), patternSize);
  bytes.reserve(size);
  while (bytes.size() < size)
    bytes.append(bytes, 0, size - bytes.size());
  Owned<cl_mem> filled(create(bareDriver().clCreateBuffer, context,
                              CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size, bytes.data()));
  cl_event copied = nullptr;
  check(bareDriver().clEnqueueCopyBuffer(queue, filled.get(), buffer, 0, offset, size, waitCount,
                                         waitList, &copied));
  Owned<cl_event> owner(copied);
  handOver(owner, CL_COMMAND_FILL_BUFFER, event);
  // Only now, so that the record counts this reference too.
  holdBehindUserEvents(context, copied, std::move(filled));
}

/// The other way round, for a driver that has dropped the older call.
void waitByBarrier(cl_command_queue queue, cl_uint count, const cl_event* events) {
  require(count > 0 && events, CL_INVALID_VALUE);
  require(driverHas<&Api::clEnqueueBarrierWithWaitList>(queue), CL_INVALID_OPERATION);
  const cl_int status = bareDriver().clEnqueueBarrierWithWaitList(queue, count, events, nullptr);
  check(status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status);
}

/// A region that need not be read may be read all the same.
cl_map_flags knownMapFlags(cl_map_flags flags, cl_command_queue queue) {
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION && applies(cure::supplyNewerCalls))
    guarded([&] {
      if (isOlderThan(120, queue))
        flags = CL_MAP_WRITE;
    });
  return flags;
}

constexpr auto mapWithKnownFlags = [](auto next, cl_command_queue queue, cl_mem memory,
                                      cl_bool blocks, cl_map_flags flags, auto... rest) {
  return next(queue, memory, blocks, knownMapFlags(flags, queue), rest...);
};

} // namespace

void installNewerCommands(Api& calls) {
  supply<&Api::clEnqueueMarkerWithWaitList, markAfter<CL_COMMAND_MARKER>>(calls);
  supply<&Api::clEnqueueBarrierWithWaitList, markAfter<CL_COMMAND_BARRIER>>(calls);
  supply<&Api::clEnqueueMigrateMemObjects, migrateByUse>(calls);
  supply<&Api::clEnqueueFillBuffer, fillByCopy>(calls);
  supply<&Api::clEnqueueWaitForEvents, waitByBarrier>(calls);
  wrap<&Api::clEnqueueMapBuffer>(calls, mapWithKnownFlags);
  wrap<&Api::clEnqueueMapImage>(calls, mapWithKnownFlags);

  followReferences<CommandTypes, &Api::clRetainEvent, &Api::clReleaseEvent>(calls);
  wrap<&Api::clGetEventInfo>(calls, [](auto next, cl_event event, cl_uint name, auto... answer) {
    const auto type = name == CL_EVENT_COMMAND_TYPE ? CommandTypes::get().find(event) : nullptr;
    return type ? Reply{answer...}.value<cl_command_type>(*type) : next(event, name, answer...);
  });
}

} // namespace clmend
