#pragma once

#include "model/profile.h"

namespace clmend {

/// The format that `clmend profile` writes and `--target` reads; see docs/targets.md.
std::string profileToJson(const Profile& profile);

/// Throws Error, starting with `origin`, for anything that it does not understand.
Profile profileFromJson(std::string_view json, const std::string& origin);

} // namespace clmend
