// The calls that create, build and ask about programs.
#include "device/device.h"
#include "icd/info.h"
#include "model/quirks.h"
#include "programs/building.h"
#include "programs/calls.h"
#include "programs/envelope.h"
#include "programs/linking.h"

#include <algorithm>

namespace clmend {
namespace {

using Notify = void (*)(cl_program, void*);

cl_program createWithSource(cl_context context, cl_uint count, const char** strings,
                            const size_t* lengths) {
  Owned<cl_program> program(
      create(driver().clCreateProgramWithSource, context, count, strings, lengths));
  std::string source;
  for (cl_uint piece = 0; piece < count; ++piece)
    source.append(strings[piece],
                  lengths && lengths[piece] ? lengths[piece] : std::strlen(strings[piece]));
  Programs::get().add(program.get(), std::make_shared<Program>(std::move(source)));
  return program.release();
}

cl_program createWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                            const size_t* lengths, const unsigned char** binaries,
                            cl_int* binaryStatus) {
  if (!lengths || !binaries)
    return create(driver().clCreateProgramWithBinary, context, count, devices, lengths, binaries,
                  binaryStatus);

  std::vector<size_t> innerLengths(lengths, lengths + count);
  std::vector<const unsigned char*> inner(binaries, binaries + count);
  std::vector<std::optional<Envelope>> envelopes(count);
  std::vector<cl_int> statuses(count, CL_SUCCESS);
  auto record = std::make_shared<Program>();
  for (cl_uint device = 0; device < count; ++device) {
    auto& envelope = envelopes[device];
    try {
      if (inner[device])
        envelope = Envelope::open({reinterpret_cast<const char*>(inner[device]), lengths[device]});
    } catch (const Error& error) {
      report(error.what());
      statuses[device] = CL_INVALID_BINARY;
    }
    if (!envelope)
      continue;
    inner[device] = reinterpret_cast<const unsigned char*>(envelope->binary.data());
    innerLengths[device] = envelope->binary.size();
    auto build = std::make_shared<Build>();
    build->recipe = std::move(envelope->recipe);
    record->setBuild(std::move(build));
  }
  if (std::ranges::count(statuses, CL_INVALID_BINARY) > 0) {
    if (binaryStatus)
      std::ranges::copy(statuses, binaryStatus);
    throw Failure{CL_INVALID_BINARY};
  }
  Owned<cl_program> program(create(driver().clCreateProgramWithBinary, context, count, devices,
                                   innerLengths.data(), inner.data(), binaryStatus));
  Programs::get().add(program.get(), std::move(record));
  return program.release();
}

BuildRequest checkedRequest(cl_program handle, cl_uint count, const cl_device_id* devices,
                            const char* options, Notify notify, void* data) {
  require((count == 0) == !devices && (notify || !data), CL_INVALID_VALUE);
  BuildRequest request{handle,
                       askList<cl_device_id>(driver().clGetProgramInfo, handle, CL_PROGRAM_DEVICES),
                       options ? options : "",
                       {}};
  request.omitsOptions =
      !options && Device::of(request.devices.at(0)).needsRemedy(quirk::emptyOptionsDropInfo);
  if (devices) {
    // Roots are compared, because of the quirk roots-for-sub-devices.
    const auto rootOf = [](cl_device_id device) { return &Device::of(device); };
    for (cl_device_id device : std::span(devices, count))
      require(device && std::ranges::count(request.devices, rootOf(device), rootOf) > 0,
              CL_INVALID_DEVICE);
    request.devices.assign(devices, devices + count);
  }
  return request;
}

/// Builds are synchronous, so the callback comes before the call returns, as the specification
/// allows.
cl_int notified(cl_int status, cl_program program, Notify notify, void* data) {
  const bool hasRun = status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE ||
                      status == CL_COMPILE_PROGRAM_FAILURE || status == CL_LINK_PROGRAM_FAILURE;
  if (notify && hasRun && program)
    notify(program, data);
  return status;
}

cl_int buildProgram(cl_program handle, cl_uint count, const cl_device_id* devices,
                    const char* options, Notify notify, void* data) {
  const auto program = Programs::get().find(handle);
  if (!program)
    return driver().clBuildProgram(handle, count, devices, options, notify, data);
  const cl_int status = guarded([&] {
    const BuildRequest request = checkedRequest(handle, count, devices, options, notify, data);
    return program->source() ? buildFromSource(*program, request)
                             : buildFromBinary(*program, request);
  });
  return notified(status, handle, notify, data);
}

cl_int compileProgram(cl_program handle, cl_uint count, const cl_device_id* devices,
                      const char* options, cl_uint headerCount, const cl_program* headers,
                      const char** names, Notify notify, void* data) {
  const auto program = Programs::get().find(handle);
  if (!program || !program->source())
    return driver().clCompileProgram(handle, count, devices, options, headerCount, headers, names,
                                     notify, data);
  const cl_int status = guarded([&] {
    BuildRequest request = checkedRequest(handle, count, devices, options, notify, data);
    require((headerCount == 0) == !headers && (headerCount == 0) == !names, CL_INVALID_VALUE);
    FileTable& table = request.headers.emplace();
    for (cl_uint header = 0; header < headerCount; ++header) {
      require(names[header], CL_INVALID_VALUE);
      table.emplace(names[header],
                    askText(driver().clGetProgramInfo, headers[header], CL_PROGRAM_SOURCE));
    }
    return buildFromSource(*program, request);
  });
  return notified(status, handle, notify, data);
}

cl_program linkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint inputCount, const cl_program* inputs,
                       Notify notify, void* data, cl_int* status) {
  cl_program linked = nullptr;
  const cl_int code = guarded([&] {
    require(context, CL_INVALID_CONTEXT);
    require((count == 0) == !devices && inputCount > 0 && inputs && (notify || !data),
            CL_INVALID_VALUE);
    cl_int result = CL_SUCCESS;
    linked = linkPrograms(context, {devices, count}, options, {inputs, inputCount}, result);
    return result;
  });
  if (status)
    *status = code;
  notified(code, linked, notify, data);
  return linked;
}

cl_int replyEnvelopes(cl_program code, const Recipe& recipe, cl_program_info name,
                      const Reply& reply) {
  std::vector<std::string> binaries = binariesOf(code);
  std::vector<size_t> sizes;
  for (std::string& binary : binaries) {
    if (!binary.empty())
      binary = Envelope{std::move(binary), recipe}.seal();
    sizes.push_back(binary.size());
  }
  if (name == CL_PROGRAM_BINARY_SIZES)
    return reply.list(sizes);

  const size_t size = binaries.size() * sizeof(char*);
  require(!reply.destination || reply.capacity >= size, CL_INVALID_VALUE);
  for (size_t device = 0; reply.destination && device < binaries.size(); ++device)
    if (char* destination = static_cast<char**>(reply.destination)[device])
      std::ranges::copy(binaries[device], destination);
  return Reply{0, nullptr, reply.sizeNeeded}.bytes(nullptr, size);
}

cl_int getProgramInfo(cl_program handle, cl_program_info name, const Reply& reply) {
  const auto build = buildOf(handle);
  switch (name) {
  case CL_PROGRAM_REFERENCE_COUNT:
  case CL_PROGRAM_SOURCE:
    return reply.from(driver().clGetProgramInfo, handle, name);
  case CL_PROGRAM_BINARY_SIZES:
  case CL_PROGRAM_BINARIES:
    if (build && !build->recipe.manifest.empty())
      return replyEnvelopes(codeOf(handle, build), build->recipe, name, reply);
    [[fallthrough]];
  default:
    return reply.from(driver().clGetProgramInfo, codeOf(handle, build), name);
  }
}

cl_int getProgramBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info name,
                           const Reply& reply) {
  const auto build = buildOf(handle);
  cl_program code = codeOf(handle, build);
  if (build && (name == CL_PROGRAM_BUILD_OPTIONS || name == CL_PROGRAM_BUILD_LOG)) {
    const auto status =
        ask<cl_build_status>(driver().clGetProgramBuildInfo, code, device, CL_PROGRAM_BUILD_STATUS);
    if (name == CL_PROGRAM_BUILD_OPTIONS && status != CL_BUILD_NONE)
      return reply.text(build->hostOptions);
    if (name == CL_PROGRAM_BUILD_LOG && status != CL_BUILD_SUCCESS &&
        !build->report.diagnostics.empty())
      return reply.text(buildLog(code, device) + "\nclmend:\n" + build->report.diagnostics);
  }
  return reply.from(driver().clGetProgramBuildInfo, code, device, name);
}

} // namespace

void installProgramCalls(cl_icd_dispatch& calls) {
  calls.clCreateProgramWithSource = [](cl_context context, cl_uint count, const char** strings,
                                       const size_t* lengths, cl_int* status) {
    return guarded(status, [&] { return createWithSource(context, count, strings, lengths); });
  };
  calls.clCreateProgramWithBinary =
      [](cl_context context, cl_uint count, const cl_device_id* devices, const size_t* lengths,
         const unsigned char** binaries, cl_int* binaryStatus, cl_int* status) {
        return guarded(status, [&] {
          return createWithBinary(context, count, devices, lengths, binaries, binaryStatus);
        });
      };
  calls.clRetainProgram = [](cl_program program) {
    Programs::get().retain(program);
    return driver().clRetainProgram(program);
  };
  calls.clReleaseProgram = [](cl_program program) {
    Programs::get().release(program);
    return driver().clReleaseProgram(program);
  };
  calls.clBuildProgram = buildProgram;
  calls.clCompileProgram = compileProgram;
  calls.clLinkProgram = linkProgram;
  calls.clGetProgramInfo = [](cl_program program, cl_program_info name, size_t size, void* value,
                              size_t* needed) {
    return guarded([&] { return getProgramInfo(program, name, {size, value, needed}); });
  };
  calls.clGetProgramBuildInfo = [](cl_program program, cl_device_id device,
                                   cl_program_build_info name, size_t size, void* value,
                                   size_t* needed) {
    return guarded(
        [&] { return getProgramBuildInfo(program, device, name, {size, value, needed}); });
  };
}

} // namespace clmend
