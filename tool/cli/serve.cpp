// The commands that the runtime gives.
#include "cli/common.h"
#include "device/probe.h"
#include "device/query.h"
#include "device/quirk_probe.h"
#include "pipeline/isolation.h"
#include "support/files.h"

#include <llvm/ADT/StringRef.h>
#include <sys/resource.h>
#include <unistd.h>

namespace clmend {

namespace {

cl_device_id deviceWith(std::string_view identity) {
  connectToOpenCl();
  for (cl_device_id device : allDevices())
    if (identityOf(device) == identity)
      return device;
  throw Error("the device to probe was not found");
}

} // namespace

int serveJob() {
  const Job job = Job::deserialise(readAll(STDIN_FILENO, "standard input"));
  JobResult result;
  try {
    checkNames({{}, job.enable, job.disable});
  } catch (const Error& error) {
    result.verdict = JobResult::Verdict::Refused;
    result.diagnostics =
        std::string("clmend: error: CLMEND_ENABLE or CLMEND_DISABLE: ") + error.what() + "\n";
    print(result.serialise());
    return Done;
  }
  const Translation translation = translateAll({{Request{job}}})[0];
  if (translation.mishap == Translation::Mishap::CutShort) // Not an answer to be cached.
    throw Error(translation.remarks[0].text);
  print(translation.serialise());
  return Done;
}

int serveProbe() {
  print(probeCompiler(deviceWith(readAll(STDIN_FILENO, "standard input"))));
  return Done;
}

int serveTrial() {
  const std::string request = readAll(STDIN_FILENO, "standard input");
  const auto [name, rest] = llvm::StringRef(request).split('\n');
  const auto [options, identity] = rest.split('\n');
  const Quirk* quirk = findQuirk(name);
  if (!quirk || quirk->probe.source.empty())
    throw Error("there is no probe for '" + name.str() + "'");
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
  print(tryQuirk(*quirk, deviceWith(identity), options.str()));
  return Done;
}

} // namespace clmend
