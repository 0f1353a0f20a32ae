// The commands that only tell.
#include "cli/common.h"
#include "device/query.h"
#include "model/capabilities.h"
#include "model/json_text.h"
#include "model/profile_json.h"
#include "model/quirks.h"
#include "model/targets.h"
#include "rewrites/pipeline.h"
#include "support/cache.h"
#include "support/files.h"

namespace clmend {
namespace {

std::string stateOf(const Capability& capability, const Profile& profile) {
  return profile.has(capability.name)  ? "native"
         : capability.supplier.empty() ? "missing"
                                       : "supplied";
}

void describe(size_t index, const Profile& profile) {
  std::string text = "device:" + std::to_string(index) + "  " + profile.name + "\n  OpenCL " +
                     versionText(profile.version) + ", compiles OpenCL C " +
                     versionText(profile.dialect) + " by default\n";
  for (const Capability& capability : knownCapabilities()) {
    const std::string state = stateOf(capability, profile);
    text += "  " + padded(capability.description, 34) + state +
            (state == "supplied" ? " by " + std::string(capability.supplier) : "") + "\n";
  }
  for (const Quirk& quirk : knownQuirks())
    if (profile.hasQuirk(quirk.name))
      text.append("  quirk ").append(quirk.name).append(": ").append(quirk.reason).append("\n");
  print(text);
}

} // namespace

int listDevices(bool asJson) {
  connectToOpenCl();
  const size_t count = allDevices().size();
  nlohmann::ordered_json devices = nlohmann::json::array();
  for (size_t index = 0; index < count; ++index) {
    const Profile profile = profileOfDevice(index);
    if (!asJson) {
      describe(index, profile);
      continue;
    }
    nlohmann::ordered_json device = {{"index", index}, {"name", profile.name}};
    for (const Capability& capability : knownCapabilities())
      device["capabilities"][std::string(capability.name)] = stateOf(capability, profile);
    device["profile"] = nlohmann::ordered_json::parse(profileToJson(profile));
    devices.push_back(device);
  }
  if (asJson)
    print(printJson(devices));
  else if (count == 0)
    printError("clmend: no OpenCL device was found; is a driver installed?\n");
  return Done;
}

int writeProfile(size_t device, const std::string& output) {
  const std::string json = profileToJson(profileOfDevice(device));
  output.empty() || output == "-" ? print(json) : writeFile(output, json);
  return Done;
}

int listRewrites() {
  std::string text = "Rewrites:\n";
  for (const Rewrite& rewrite : pipeline())
    text.append("  ").append(padded(rewrite.name, 32)).append(rewrite.summary).append("\n");
  text += "\nQuirks, which --disable also takes:\n";
  for (const Quirk& quirk : knownQuirks())
    text.append("  ").append(padded(quirk.name, 32)).append(quirk.reason).append("\n");
  text += "\nBuilt-in targets:\n";
  for (const EmbeddedFile& target : builtinTargets()) {
    const std::string name = profileFromJson(target.text, std::string(target.name)).name;
    text += "  " + (name == target.name ? name : padded(target.name, 32) + name) + "\n";
  }
  print(text);
  return Done;
}

int showCache(bool clear) {
  const Cache cache = Cache::ofUser();
  if (cache.folder().empty()) {
    print("There is no cache, for neither XDG_CACHE_HOME nor HOME is set.\n");
    return Done;
  }
  const Cache::Usage usage = cache.shrinkTo(clear ? 0 : Cache::defaultCapacity);
  print(cache.folder().string() + ": " + std::to_string(usage.entries) + " entries, " +
        std::to_string((usage.bytes + 1023) >> 10) + " KiB of at most " +
        std::to_string(Cache::defaultCapacity >> 20) + " MiB\n");
  return Done;
}

} // namespace clmend
