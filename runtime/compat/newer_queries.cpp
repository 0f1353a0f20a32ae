// What an older driver's objects answer to the queries of later versions.
#include "compat/calls.h"
#include "compat/supply.h"
#include "icd/info.h"
#include "icd/owned.h"
#include "support/text.h"

#include <algorithm>

namespace clmend {
namespace {

/// Unless `answerLater` knows better, the answer is `size` bytes of zero: no, none or "".
struct LaterQuery {
  cl_uint name;
  int since;
  size_t size = 0;
};

constexpr LaterQuery laterQueries[] = {
    {CL_IMAGE_ARRAY_SIZE, 120, sizeof(size_t)},
    {CL_IMAGE_BUFFER, 120, sizeof(cl_mem)},
    {CL_IMAGE_NUM_MIP_LEVELS, 120, sizeof(cl_uint)},
    {CL_IMAGE_NUM_SAMPLES, 120, sizeof(cl_uint)},
    {CL_KERNEL_ATTRIBUTES, 120, sizeof(char)},
    {CL_MEM_PROPERTIES, 300},
    {CL_MEM_USES_SVM_POINTER, 200, sizeof(cl_bool)},
    {CL_PROFILING_COMMAND_COMPLETE, 200},
    {CL_PROGRAM_BINARY_TYPE, 120},
    {CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, 200, sizeof(size_t)},
    {CL_PROGRAM_IL, 210},
    {CL_PROGRAM_KERNEL_NAMES, 120},
    {CL_PROGRAM_NUM_KERNELS, 120},
    {CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, 220, sizeof(cl_bool)},
    {CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, 220, sizeof(cl_bool)},
    {CL_QUEUE_DEVICE_DEFAULT, 210, sizeof(cl_command_queue)},
    {CL_QUEUE_PROPERTIES_ARRAY, 300},
    {CL_QUEUE_SIZE, 200},
    {CL_SAMPLER_PROPERTIES, 300}};

/// The names of each query's parameters have a range of their own.
bool isInRangeOf(cl_uint first, cl_uint name) { return name >= first && name <= (first | 0xF); }

std::vector<std::string> kernelNamesOf(cl_program program) {
  cl_uint count = 0;
  check(bareDriver().clCreateKernelsInProgram(program, 0, nullptr, &count));
  std::vector<cl_kernel> handles(count);
  if (count > 0)
    check(bareDriver().clCreateKernelsInProgram(program, count, handles.data(), nullptr));
  const std::vector<Owned<cl_kernel>> kernels(handles.begin(), handles.end());
  std::vector<std::string> names;
  names.reserve(count);
  for (cl_kernel kernel : handles)
    names.push_back(askText(bareDriver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME));
  return names;
}

cl_int answerLater(const LaterQuery& query, const Reply& reply, const void* /*object*/) {
  constexpr cl_ulong zero = 0;
  // It cannot be a queue on the device.
  return query.name == CL_QUEUE_SIZE ? CL_INVALID_COMMAND_QUEUE : reply.bytes(&zero, query.size);
}

cl_int answerLater(const LaterQuery& /*complete*/, const Reply& reply, cl_event event) {
  return reply.from(bareDriver().clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END);
}

cl_int answerLater(const LaterQuery& query, const Reply& reply, cl_program program) {
  if (query.name == CL_PROGRAM_NUM_KERNELS)
    return reply.value<size_t>(kernelNamesOf(program).size());
  if (query.name == CL_PROGRAM_KERNEL_NAMES)
    return reply.text(join(kernelNamesOf(program), ";"));
  return answerLater(query, reply, static_cast<const void*>(program));
}

cl_int answerLater(const LaterQuery& query, const Reply& reply, cl_program program,
                   cl_device_id device) {
  if (query.name != CL_PROGRAM_BINARY_TYPE)
    return answerLater(query, reply, program);
  const bool isBuilt = ask<cl_build_status>(bareDriver().clGetProgramBuildInfo, program, device,
                                            CL_PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS;
  return reply.value<cl_program_binary_type>(isBuilt ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE
                                                     : CL_PROGRAM_BINARY_TYPE_NONE);
}

/// `firstName` is the lowest that the query takes.
template <cl_uint firstName, typename Query, typename Handle, typename... Device>
cl_int askOlder(Query next, cl_uint name, const Reply& reply, Handle handle, Device... device) {
  const cl_int status = reply.from(next, handle, device..., name);
  if (status != CL_INVALID_VALUE || !isInRangeOf(firstName, name))
    return status;
  const auto* query = std::ranges::find(laterQueries, name, &LaterQuery::name);
  return guarded([&] {
    size_t size = 0; // It may know the query, and have been given too little room.
    const bool isUnknown = query != std::end(laterQueries) && applies(cure::supplyNewerCalls) &&
                           isOlderThan(query->since, handle) &&
                           Reply{0, nullptr, &size}.from(next, handle, device..., name) == status;
    return isUnknown ? answerLater(*query, reply, handle, device...) : status;
  });
}

template <auto call, cl_uint firstName>
void answerLaterQueries(Api& calls) {
  wrap<call>(calls, [](auto next, auto handle, cl_uint name, auto... answer) {
    return askOlder<firstName>(next, name, {answer...}, handle);
  });
}

} // namespace

void installNewerQueries(Api& calls) {
  answerLaterQueries<&Api::clGetCommandQueueInfo, CL_QUEUE_CONTEXT>(calls);
  answerLaterQueries<&Api::clGetEventProfilingInfo, CL_PROFILING_COMMAND_QUEUED>(calls);
  answerLaterQueries<&Api::clGetImageInfo, CL_IMAGE_FORMAT>(calls);
  answerLaterQueries<&Api::clGetKernelInfo, CL_KERNEL_FUNCTION_NAME>(calls);
  answerLaterQueries<&Api::clGetMemObjectInfo, CL_MEM_TYPE>(calls);
  answerLaterQueries<&Api::clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT>(calls);
  answerLaterQueries<&Api::clGetSamplerInfo, CL_SAMPLER_REFERENCE_COUNT>(calls);
  wrap<&Api::clGetProgramBuildInfo>(
      calls, [](auto next, cl_program program, cl_device_id device, cl_uint name, auto... answer) {
        return askOlder<CL_PROGRAM_BUILD_STATUS>(next, name, {answer...}, program, device);
      });
}

} // namespace clmend
