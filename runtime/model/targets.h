#pragma once

#include "model/profile.h"
#include "support/embedded.h"

#include <functional>

namespace clmend {

/// The profiles in targets/.
std::span<const EmbeddedFile> builtinTargets();

/// The profile of a built-in name, a JSON file or `device:N`. Throws Error if there is none.
Profile resolveTarget(const std::string& target,
                      const std::function<Profile(size_t)>& profileOfDevice);

} // namespace clmend
