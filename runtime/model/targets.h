#pragma once

#include "model/profile.h"
#include "support/embedded.h"

#include <functional>

namespace clmend {

/// The profiles in targets/.
std::span<const EmbeddedFile> builtinTargets();

struct TargetFile {
  std::string path;
  /// The N of `clinfo.json:N`.
  std::optional<size_t> device;
};

/// The file that a target names, if it is no built-in name and no `device:N`.
std::optional<TargetFile> fileOfTarget(const std::string& target);

struct Target {
  Profile profile;
  /// What the user should know of it, or "".
  std::string note;
};

/// A built-in name, a profile's or clinfo's JSON file, or `device:N`. Throws Error if it is none.
Target resolveTarget(const std::string& target, const NameSet& disabledQuirks,
                     const std::function<Profile(size_t)>& profileOfDevice);

} // namespace clmend
