#pragma once

#include "model/build_options.h"
#include "model/profile.h"

namespace clmend {

/// What a rewrite of the build options reads and changes.
struct OptionEditor {
  BuildOptions options;
  const Profile& target;
  /// The driver will get the options as they are left here.
  bool controlsOptions = false;
  std::vector<std::string> warnings = {};
  /// Directives for the front of the source, in place of options.
  std::string definitions = {};
  bool dropsIncludePath = false;
};

} // namespace clmend
