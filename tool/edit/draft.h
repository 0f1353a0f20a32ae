#pragma once

#include "edit/library.h"
#include "frontend/report.h"
#include "frontend/token.h"
#include "model/manifest.h"
#include "model/refit.h"
#include "support/text.h"

namespace clmend {

/// The program as the rewrites have left it so far.
struct Draft {
  /// The device library's code that is in use, then the user's.
  Tokens tokens;
  /// Declarations of the library that are needed though no token names them.
  NameSet required;
  /// The members of the library's families that tokens may name.
  std::map<std::string, Instance, std::less<>> instances;
  /// Lines that go in front of the tokens, such as pragmas.
  std::vector<std::string> preamble;
  /// Directives that stand in for build options.
  std::string optionDefinitions;
  Manifest manifest;
  LaunchTerms terms;
  /// See Linkage.
  std::map<std::string, Message> withheld;
  /// Source whose meaning the output depends on beyond what it says; see output/guards.h.
  std::vector<clang::SourceRange> frozen;
  /// Where a type is written, and an edit that it decided; see edit/type_sources.h.
  std::set<std::pair<clang::SourceLocation, clang::SourceLocation>> typeSources;
  /// Names that mean something else now, so that a branch which was not seen must not use them.
  NameSet changedNames;
  /// Outside macros under whose other values the output would need more rewriting.
  NameSet decisiveMacros;
  /// Why the user's own text cannot be kept, if a rewrite knows that it cannot.
  std::string expandBecause;

  std::vector<std::string> rewrites;
  /// False while only the build options have been rewritten.
  bool changesSource = false;
  /// Some rewrite is needed even where a driver builds the original.
  bool isUpFront = false;
  Messages messages;
  Messages alarms;

  std::string preambleText() const { return preamble.empty() ? "" : join(preamble, "\n") + "\n"; }
};

} // namespace clmend
