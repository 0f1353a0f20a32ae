#include "cli/common.h"

#include "device/loader.h"
#include "device/probe.h"
#include "device/query.h"
#include "device/tool.h"
#include "model/quirks.h"
#include "model/targets.h"
#include "rewrites/pipeline.h"
#include "support/files.h"

#include <unistd.h>

namespace clmend {

void connectToOpenCl() {
  setenv(bypassVariable, "1", 1); // The tool wants the driver as it is, even under `clmend run`.
  void* loader = openLoader();
  if (!loader)
    throw Error("no OpenCL loader (libOpenCL.so.1) is installed");
  setDriver(dispatchOf(loader));
}

Profile profileOfDevice(size_t index, const NameSet& disabled) {
  connectToOpenCl();
  cl_device_id device = deviceNumbered(index);
  return withProbe(queryProfile(device, disabled), device);
}

std::vector<Profile> resolveTargets(const Choices& choices) {
  std::vector<Profile> profiles;
  for (const std::string& target : choices.targets) {
    Profile& profile = profiles.emplace_back(resolveTarget(
        target, [&](size_t index) { return profileOfDevice(index, choices.disable); }));
    std::erase_if(profile.quirks,
                  [&](const std::string& quirk) { return choices.disable.contains(quirk); });
  }
  return profiles;
}

void checkNames(const Choices& choices) {
  NameSet known = rewriteNames();
  for (const std::string& name : choices.enable) {
    if (!known.contains(name))
      throw Error(unknownName("rewrite", name, known) + " (see 'clmend list')");
    if (choices.disable.contains(name))
      throw Error("'" + name + "' is both enabled and disabled");
  }
  known.merge(quirkNames());
  for (const std::string& name : choices.disable)
    if (!known.contains(name))
      throw Error(unknownName("rewrite or quirk", name, known) + " (see 'clmend list')");
}

void print(std::string_view text) { writeAll(STDOUT_FILENO, text, "standard output"); }

void printError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool wantsColour() {
  return isatty(STDERR_FILENO) && environmentVariable("NO_COLOR").empty() &&
         environmentVariable("TERM") != "dumb";
}

} // namespace clmend
