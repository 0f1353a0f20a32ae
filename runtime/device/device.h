#pragma once

#include "icd/dispatch.h"
#include "model/device_facts.h"
#include "model/offer.h"

#include <mutex>

namespace clmend {

/// A device under the user's settings.
class Device {
public:
  /// A sub-device gives its root. Throws the driver's Failure for a bad handle.
  static const Device& of(cl_device_id handle);

  explicit Device(cl_device_id handle);

  cl_device_id handle() const { return handle_; }
  /// What the driver's queries and the quirks say.
  const Profile& queried() const { return queried_; }
  /// That, less what the settings do without.
  const Profile& usable() const { return usable_; }
  /// Whether a target has limits that the driver will not enforce.
  bool hasTargetsLimits() const { return usable_.limits != queried_.limits; }
  const Offer& offer() const { return offer_; }
  /// The usable shapes that kernels can use in that way.
  ShapeSet shapes(Access access) const { return shapes_[static_cast<size_t>(access)]; }
  /// Why the settings are unusable, or "". Builds fail with this.
  const std::string& settingsError() const { return settingsError_; }
  const std::string& identity() const { return identity_; }

  /// The same two with the compiler probed, which only a build needs.
  const Profile& probed() const;
  Profile target() const { return restricted(probed()); }

  /// What the quirks add to the options of every build, each after a space.
  std::string quirkOptions() const;
  bool needsRemedy(std::string_view quirk) const;

private:
  Profile restricted(Profile profile) const;

  cl_device_id handle_;
  DeviceFacts facts_;
  std::string identity_;
  std::vector<Profile> targets_;
  Limits namedLimits_;
  std::string settingsError_;
  Profile queried_;
  Profile usable_;
  Offer offer_;
  std::array<ShapeSet, accessNames.size()> shapes_;
  mutable std::once_flag probeOnce_;
  mutable Profile probed_;
};

/// False under `--disable lower-images`.
bool suppliesImages();

/// The shapes whose images can be the driver's own in `context`: those that all its devices can use
/// in that way.
ShapeSet driverShapes(cl_context context, Access access = Access::ReadOnly);

const Device& firstDevice(cl_context context);

} // namespace clmend
