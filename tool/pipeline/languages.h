#pragma once

#include "frontend/preprocessed.h"
#include "frontend/tree.h"

namespace clmend {

/// How far a parse goes beyond the target's language. The macros stay the target's either way, so a
/// kernel's own fallback is still chosen.
struct Reading {
  /// Every feature that clmend can supply or refuse has its types and functions.
  bool hasEveryFeature = false;
  /// It is in OpenCL C 2.0, which rejects some valid code of 1.2.
  bool isRich = false;

  bool operator==(const Reading&) const = default;
};

Language languageOf(const Environment& environment, const Profile& target, Reading reading);

} // namespace clmend
