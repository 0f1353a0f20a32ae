#include "device/quirk_probe.h"

#include "device/query.h"
#include "device/tool.h"
#include "icd/owned.h"

namespace clmend {
namespace {

std::string trialInChild(const Quirk& quirk, cl_device_id device, std::string_view options) {
  // Trials that hang must leave the probe, which has the whole limit, time to answer.
  const auto timeLimit = settings().timeLimit / 8 + std::chrono::seconds(1);
  try {
    return runTool(
        "trial",
        join(std::array<std::string_view, 3>{quirk.name, options, identityOf(device)}, "\n"),
        timeLimit);
  } catch (const Error&) {
    return "crashed"; // Whatever the cause, the remedy then stays.
  }
}

bool leavesOne(cl_context context, cl_device_id device, cl_program program) {
  std::array<cl_int, 4> numbers = {0, 1, 2, 3};
  const Owned<cl_command_queue> queue(create(driver().clCreateCommandQueue, context, device, 0));
  const Owned<cl_kernel> kernel(create(driver().clCreateKernel, program, "probe"));
  const Owned<cl_mem> buffer(create(driver().clCreateBuffer, context,
                                    CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof numbers,
                                    numbers.data()));
  cl_mem argument = buffer.get();
  const size_t one = 1;
  check(driver().clSetKernelArg(kernel.get(), 0, sizeof argument,
                                static_cast<const void*>(&argument)));
  check(driver().clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, nullptr, &one, &one, 0,
                                        nullptr, nullptr));
  check(driver().clEnqueueReadBuffer(queue.get(), argument, CL_TRUE, 0, sizeof numbers,
                                     numbers.data(), 0, nullptr, nullptr));
  return numbers[0] == 1;
}

} // namespace

bool probeFindsQuirk(const Quirk& quirk, cl_device_id device, const DeviceFacts& facts) {
  // An option that the compiler rejects would fail every build.
  if (!quirk.remedy.option.empty() &&
      trialInChild(quirk, device, quirk.remedy.option).ends_with("unbuilt"))
    return false;
  return quirk.wasSeenOn(facts) || !trialInChild(quirk, device, "").ends_with("right");
}

std::string_view tryQuirk(const Quirk& quirk, cl_device_id device, const std::string& options) {
  const Owned<cl_context> context(
      create(driver().clCreateContext, nullptr, 1, &device, nullptr, nullptr));
  const Owned<cl_program> program =
      programFromSource(context.get(), std::string(quirk.probe.source));
  const std::string allOptions = std::string(quirk.probe.options) + " " + options;
  if (driver().clBuildProgram(program.get(), 1, &device, allOptions.c_str(), nullptr, nullptr) !=
      CL_SUCCESS)
    return "unbuilt";
  return leavesOne(context.get(), device, program.get()) ? "right" : "wrong";
}

} // namespace clmend
