#pragma once

#include "model/provision.h"

namespace clmend {

/// A line of the plan that has outlived Clang's view of the source.
struct PlannedFeature {
  std::string name;
  Support support = Support::Missing;
  /// The rewrite that supplies it, or "".
  std::string rewrite;
  /// Its first use.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

} // namespace clmend
