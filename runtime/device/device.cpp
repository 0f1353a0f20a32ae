#include "device/device.h"

#include "device/probe.h"
#include "device/query.h"
#include "icd/handle_table.h"
#include "icd/info.h"
#include "model/quirks.h"
#include "model/rewrites.h"
#include "model/settings.h"
#include "model/targets.h"

#include <algorithm>

namespace clmend {

const Device& Device::of(cl_device_id handle) {
  auto& devices = HandleTable<cl_device_id, const Device>::get();
  if (const auto known = devices.find(handle))
    return *known;
  // A sub-device's handle may be released and used again, so it is never kept.
  for (const cl_device_info name : {CL_DEVICE_PARENT_DEVICE, CL_DEVICE_PARENT_DEVICE_EXT})
    if (auto* parent = askOrZero<cl_device_id>(driver().clGetDeviceInfo, handle, name);
        parent && parent != handle)
      return of(parent);
  static std::mutex& adding = *new std::mutex;
  const std::scoped_lock lock(adding);
  if (!devices.find(handle))
    devices.add(handle, std::make_shared<const Device>(handle));
  return *devices.find(handle);
}

Device::Device(cl_device_id handle)
    : handle_(handle), facts_(factsOf(handle)), identity_(identityOf(handle)),
      queried_(profileWithQuirks(facts_, presumedQuirks(facts_), settings().disable)),
      offer_({}, settings().enable, settings().disable) {
  const auto profileOfDevice = [](size_t index) {
    return probeProfile(deviceNumbered(index), settings().disable);
  };
  const auto readVariable = [&](const std::string& variable, auto read) {
    try {
      read();
    } catch (const Error& error) {
      settingsError_ = variable + ": " + error.what();
      report(settingsError_);
    }
  };
  readVariable("CLMEND_TARGET", [&] {
    std::vector<std::string> targets = settings().targets;
    namedLimits_ = takeLimits(targets);
    for (const std::string& target : targets)
      targets_.push_back(resolveTarget(target, settings().disable, profileOfDevice).profile);
  });
  readVariable("CLMEND_OFFER",
               [&] { offer_ = Offer(settings().offer, settings().enable, settings().disable); });
  usable_ = restricted(queried_);
  for (size_t access = 0; access < accessNames.size(); ++access)
    for (size_t shape = 0; shape < shapeNames.size(); ++shape)
      shapes_[access][shape] =
          usable_.supports({static_cast<Shape>(shape), static_cast<Access>(access)});
}

const Profile& Device::probed() const {
  std::call_once(probeOnce_, [&] { probed_ = probeProfile(handle_, settings().disable); });
  return probed_;
}

std::string Device::quirkOptions() const {
  // A compiler may reject the option, which only the probe can tell.
  const bool mayNeedOptions = std::ranges::any_of(knownQuirks(), [&](const Quirk& quirk) {
    return !quirk.remedy.option.empty() && quirk.isSuspectedOf(facts_);
  });
  return mayNeedOptions ? clmend::quirkOptions(probed()) : "";
}

bool Device::needsRemedy(std::string_view quirk) const {
  return clmend::needsRemedy(quirk, queried_, settings().disable);
}

Profile Device::restricted(Profile profile) const {
  const MacroTable macros = profile.macros; // The compiler stays the same one.
  for (const Profile& target : targets_)
    profile = intersect(profile, target);
  profile.macros = macros;
  profile.limits = stricterOf(profile.limits, namedLimits_);
  if (settings().enable.contains(rewrite::lowerImages))
    profile.removeImages();
  return profile;
}

bool suppliesImages() { return !settings().disable.contains(rewrite::lowerImages); }

ShapeSet driverShapes(cl_context context, Access access) {
  ShapeSet shapes = ShapeSet().set();
  if (suppliesImages())
    for (cl_device_id device : devicesOf(context))
      shapes &= Device::of(device).shapes(access);
  return shapes;
}

const Device& firstDevice(cl_context context) { return Device::of(devicesOf(context).at(0)); }

} // namespace clmend
