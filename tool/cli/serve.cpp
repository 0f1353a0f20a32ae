// The commands that the runtime gives.
#include "cli/common.h"
#include "device/probe.h"
#include "device/query.h"
#include "pipeline/isolation.h"
#include "support/files.h"

#include <unistd.h>

namespace clmend {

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
  const std::string identity = readAll(STDIN_FILENO, "standard input");
  connectToOpenCl();
  for (cl_device_id device : allDevices())
    if (identityOf(device) == identity) {
      print(probeCompiler(device));
      return Done;
    }
  throw Error("the device to probe was not found");
}

} // namespace clmend
