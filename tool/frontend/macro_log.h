#pragma once

#include "support/text.h"

#include <clang/Basic/SourceLocation.h>
#include <map>

namespace clmend {

/// What the preprocessor's output depended on. All locations are in files.
struct MacroLog {
  struct Use {
    std::string name;
    clang::SourceLocation location;
    /// The source had neither defined nor undefined it: it came from -D, the target, or nowhere.
    bool isOutside = false;
    bool isExpanded = false;
    /// The conditional that it decides, if it was used in a directive.
    int conditional = -1;
  };

  /// From `#if` to `#endif`.
  struct Conditional {
    clang::SourceRange range;
    /// Of the whole range, with the branches that were skipped.
    NameSet definedNames;
    bool hasInclude = false;
    bool hasOnlyPragmas = false;
  };

  std::vector<Use> uses;
  std::vector<Conditional> conditionals;
  std::vector<clang::SourceLocation> variadicDefinitions;
};

} // namespace clmend
