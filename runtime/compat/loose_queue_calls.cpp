// The cure order-queues: the calls that make a LooseQueue, use one or ask about it.
#include "compat/calls.h"
#include "compat/loose_queue.h"
#include "compat/property_lists.h"
#include "compat/supply.h"
#include "icd/info.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr cl_command_queue_properties outOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

Api inOrderCalls;

/// `make(dropped, status)` asks the driver for the queue without those properties.
template <typename Make>
cl_command_queue createLoosely(cl_command_queue_properties wanted, cl_int* status, Make make) {
  return guarded(status, [&] {
    cl_int code = CL_SUCCESS;
    if (cl_command_queue queue = make(0, &code))
      return queue;
    require((code == CL_INVALID_QUEUE_PROPERTIES || code == CL_INVALID_VALUE) &&
                (wanted & outOfOrder) && !(wanted & CL_QUEUE_ON_DEVICE),
            code);
    Owned<cl_command_queue> queue(create(make, outOfOrder));
    LooseQueues::get().add(queue.get(), std::make_shared<LooseQueue>(inOrderCalls, queue.get()));
    return queue.release();
  });
}

cl_command_queue createFromBits(cl_context context, cl_device_id device,
                                cl_command_queue_properties bits, cl_int* status) {
  return createLoosely(bits, status, [&](cl_command_queue_properties dropped, cl_int* code) {
    return inOrderCalls.clCreateCommandQueue(context, device, bits & ~dropped, code);
  });
}

cl_command_queue createFromList(cl_context context, cl_device_id device,
                                const cl_queue_properties* list, cl_int* status) {
  size_t at = 0;
  while (list && list[at] != 0 && list[at] != CL_QUEUE_PROPERTIES)
    at += 2;
  const auto make = inOrderCalls.clCreateCommandQueueWithProperties;
  if (!list || list[at] == 0)
    return make(context, device, list, status);
  return createLoosely(list[at + 1], status,
                       [&](cl_command_queue_properties dropped, cl_int* code) {
                         std::vector<cl_properties> asked = copyOfList(list);
                         asked[at + 1] &= ~dropped;
                         return make(context, device, asked.data(), code);
                       });
}

/// Null if the call can go to the driver as it is, be it only to be rejected.
std::shared_ptr<LooseQueue> withLanes(cl_command_queue queue, cl_uint waitCount = 0,
                                      const cl_event* waitList = nullptr) {
  auto loose = LooseQueues::get().find(queue);
  return loose && (waitCount == 0) == !waitList && loose->needsLanes() ? loose : nullptr;
}

/// Each command ends with its wait list and its event, and a mapping then with its status.
constexpr auto enqueueLoosely = [](auto next, cl_command_queue queue, auto... rest) {
  using Result = decltype(next(queue, rest...));
  constexpr bool isMapping = std::is_pointer_v<Result>;
  constexpr size_t countAt = sizeof...(rest) - (isMapping ? 4 : 3);
  std::tuple arguments(rest...);
  cl_uint& waitCount = std::get<countAt>(arguments);
  const cl_event*& waitList = std::get<countAt + 1>(arguments);
  const auto loose = withLanes(queue, waitCount, waitList);
  if (!loose)
    return next(queue, rest...);
  const auto run = [&](auto...) {
    Result result{};
    check(
        loose->enqueue({waitList, waitCount}, [&](auto lane, cl_uint count, const cl_event* list) {
          waitCount = count;
          waitList = list;
          cl_int status = CL_SUCCESS;
          if constexpr (isMapping)
            std::get<countAt + 3>(arguments) = &status;
          result = std::apply([&](auto... each) { return next(lane, each...); }, arguments);
          return status;
        }));
    return result;
  };
  return guardedCall<Result>(run, rest...);
};

template <auto... entries>
void enqueueEachLoosely(Api& calls) {
  (wrap<entries>(calls, enqueueLoosely), ...);
}

template <cl_command_type type>
constexpr auto synchroniseLoosely =
    [](auto next, cl_command_queue queue, cl_uint count, const cl_event* list, cl_event* event) {
      const auto loose = withLanes(queue, count, list);
      return loose ? guarded([&] { return loose->synchronise(type, {list, count}, event); })
                   : next(queue, count, list, event);
    };

void installOlderSynchronisation(Api& calls) {
  wrap<&Api::clEnqueueMarker>(calls, [](auto next, cl_command_queue queue, cl_event* event) {
    return event && withLanes(queue)
               ? driver().clEnqueueMarkerWithWaitList(queue, 0, nullptr, event)
               : next(queue, event);
  });
  wrap<&Api::clEnqueueBarrier>(calls, [](auto next, cl_command_queue queue) {
    return withLanes(queue) ? driver().clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr)
                            : next(queue);
  });
  wrap<&Api::clEnqueueWaitForEvents>(
      calls, [](auto next, cl_command_queue queue, cl_uint count, const cl_event* list) {
        return list && withLanes(queue, count, list)
                   ? driver().clEnqueueBarrierWithWaitList(queue, count, list, nullptr)
                   : next(queue, count, list);
      });
}

/// clFlush needs no such care, for a lane is flushed after each command.
cl_int finishLoosely(cl_command_queue queue) {
  const auto loose = LooseQueues::get().find(queue);
  return loose ? guarded([&] { loose->finish(); }) : inOrderCalls.clFinish(queue);
}

cl_int getLooseQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                         void* value, size_t* needed) {
  const auto query = inOrderCalls.clGetCommandQueueInfo;
  if (name != CL_QUEUE_PROPERTIES || !LooseQueues::get().find(queue))
    return query(queue, name, size, value, needed);
  return Reply{size, value, needed}.value<cl_bitfield>(askOrZero<cl_bitfield>(query, queue, name) |
                                                       outOfOrder);
}

cl_int getLooseEventInfo(cl_event event, cl_event_info name, size_t size, void* value,
                         size_t* needed) {
  const cl_int status = inOrderCalls.clGetEventInfo(event, name, size, value, needed);
  if (name != CL_EVENT_COMMAND_QUEUE || status != CL_SUCCESS || !value)
    return status;
  return guarded([&] {
    auto* queue = ask<cl_command_queue>(inOrderCalls.clGetEventInfo, event, name);
    for (const std::shared_ptr<LooseQueue>& loose : LooseQueues::get().records())
      if (std::ranges::count(loose->queues(), queue) > 0)
        queue = loose->handle();
    return Reply{size, value, needed}.value<cl_command_queue>(queue);
  });
}

} // namespace

void installLooseQueues(Api& calls) {
  if (!applies(cure::orderQueues))
    return;
  inOrderCalls = calls;
  calls.clCreateCommandQueue = createFromBits;
  calls.clCreateCommandQueueWithProperties = createFromList;
  calls.clFinish = finishLoosely;
  calls.clGetCommandQueueInfo = getLooseQueueInfo;
  calls.clGetEventInfo = getLooseEventInfo;
  followReferences<LooseQueues, &Api::clRetainCommandQueue, &Api::clReleaseCommandQueue>(calls);
  wrap<&Api::clEnqueueMarkerWithWaitList>(calls, synchroniseLoosely<CL_COMMAND_MARKER>);
  wrap<&Api::clEnqueueBarrierWithWaitList>(calls, synchroniseLoosely<CL_COMMAND_BARRIER>);
  installOlderSynchronisation(calls);
  enqueueEachLoosely<
      &Api::clEnqueueAcquireGLObjects, &Api::clEnqueueCopyBuffer, &Api::clEnqueueCopyBufferRect,
      &Api::clEnqueueCopyBufferToImage, &Api::clEnqueueCopyImage, &Api::clEnqueueCopyImageToBuffer,
      &Api::clEnqueueFillBuffer, &Api::clEnqueueFillImage, &Api::clEnqueueMapBuffer,
      &Api::clEnqueueMapImage, &Api::clEnqueueMigrateMemObjects, &Api::clEnqueueNDRangeKernel,
      &Api::clEnqueueNativeKernel, &Api::clEnqueueReadBuffer, &Api::clEnqueueReadBufferRect,
      &Api::clEnqueueReadImage, &Api::clEnqueueReleaseGLObjects, &Api::clEnqueueSVMFree,
      &Api::clEnqueueSVMMap, &Api::clEnqueueSVMMemFill, &Api::clEnqueueSVMMemcpy,
      &Api::clEnqueueSVMMigrateMem, &Api::clEnqueueSVMUnmap, &Api::clEnqueueTask,
      &Api::clEnqueueUnmapMemObject, &Api::clEnqueueWriteBuffer, &Api::clEnqueueWriteBufferRect,
      &Api::clEnqueueWriteImage>(calls);
}

} // namespace clmend
