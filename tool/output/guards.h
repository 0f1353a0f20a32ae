#pragma once

#include "edit/draft.h"
#include "frontend/preprocessed.h"

// Output is right only for the macros that it was made with, and hosts pass -D when they build. So
// wherever it has frozen the effect of an outside macro, it checks that macro with `#error`.
namespace clmend {

/// How the source used a macro from outside.
struct Dependence {
  bool isTested = false;
  bool isExpanded = false;
};

using Dependences = std::map<std::string, Dependence>;

/// The inactive branches that use one of the names, even if only through a macro.
std::vector<clang::SourceRange> branchesThatUse(const Preprocessed& source, NameSet names);

/// For the whole source.
Dependences outsideMacros(const Preprocessed& source);

/// For what the `frozen` ranges expand to, and for the types that decided the edits.
Dependences outsideMacros(const Preprocessed& source, const std::vector<clang::SourceRange>& frozen,
                          const Draft& draft);

/// Directives that stop a build in which these macros are not as in `environment`.
std::string guardsFor(const Dependences& macros, const MacroLog& log,
                      const Environment& environment);

} // namespace clmend
