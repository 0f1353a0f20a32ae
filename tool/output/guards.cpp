#include "output/guards.h"

#include <algorithm>
#include <clang/Basic/CharInfo.h>
#include <clang/Basic/SourceManager.h>

namespace clmend {
namespace {

void add(Dependences& macros, const MacroLog& log, const MacroLog::Use& use) {
  if (!use.isOutside || (use.conditional >= 0 && log.conditionals[use.conditional].hasOnlyPragmas))
    return;
  macros[use.name].isTested |= use.conditional >= 0;
  macros[use.name].isExpanded |= use.isExpanded;
}

/// Ranges of file locations, which within a file are ordered as their text is.
class RangeSet {
public:
  RangeSet(const clang::SourceManager& sources, const std::vector<clang::SourceRange>& ranges) {
    for (const clang::SourceRange range : ranges) {
      const auto [first, last] = std::minmax({sources.getExpansionLoc(range.getBegin()),
                                              sources.getExpansionRange(range.getEnd()).getEnd()});
      reach_[first] = std::max(reach_[first], last);
    }
    clang::SourceLocation furthest;
    for (auto& entry : reach_)
      furthest = entry.second = std::max(furthest, entry.second);
  }

  bool overlaps(clang::SourceRange range) const {
    const auto after = reach_.upper_bound(range.getEnd());
    return after != reach_.begin() && std::prev(after)->second >= range.getBegin();
  }

private:
  std::map<clang::SourceLocation, clang::SourceLocation> reach_;
};

/// What follows `#define` for the macro, if it is defined when the source begins.
std::optional<std::string> definitionOf(const std::string& name, const MacroLog& log,
                                        const Environment& environment) {
  std::optional<std::string> definition;
  if (const auto macro = log.predefined.find(name); macro != log.predefined.end())
    definition = name + " " + macro->second;
  for (const BuildOptions::Option& option : environment.options.options)
    if ((option.flag == "-D" || option.flag == "-U") && option.macroName() == name)
      definition = option.flag == "-D" ? std::optional(option.definition()) : std::nullopt;
  return definition;
}

std::string errorIf(const std::string& condition, const std::string& state) {
  return "#if " + condition + "\n#error " +
         cLiteral("clmend made this file with " + state + "; rewrite it for these options") +
         "\n#endif\n";
}

std::string valueGuard(const std::string& name, const std::string& definition) {
  const std::string value = definition.substr(name.size() + 1);
  const std::string isDefined = "defined(" + name + ")";
  const bool isPlain = definition[name.size()] == ' ' && !value.empty();
  if (isPlain && value.size() < 18 && std::ranges::all_of(value, clang::isDigit))
    // Code for an older version is also right for a newer one.
    return errorIf(isDefined + " && (" + name + (name.starts_with("__OPENCL_") ? ") < " : ") != ") +
                       value,
                   name + "=" + value);
  if (isPlain && clang::isValidAsciiIdentifier(value))
    return "#define CLMEND_WAS_(word) CLMEND_WAS_##word\n#define CLMEND_WAS(word) "
           "CLMEND_WAS_(word)\n"
           "#define CLMEND_WAS_" +
           value + " 1\n" +
           errorIf(isDefined + " && !CLMEND_WAS(" + name + ")", name + "=" + value) +
           "#undef CLMEND_WAS_" + value + "\n";
  // #if cannot compare other text, but a redefinition does.
  return "#pragma clang diagnostic push\n#pragma clang diagnostic error "
         "\"-Wmacro-redefined\"\n#define " +
         definition +
         " /* clmend made this file with this value; rewrite it for these options */\n" +
         "#pragma clang diagnostic pop\n";
}

} // namespace

std::vector<clang::SourceRange> branchesThatUse(const Preprocessed& source, NameSet names) {
  if (names.empty())
    return {};
  const auto isAmong = [&](const std::string& word) { return names.contains(word); };
  for (size_t before = 0; std::exchange(before, names.size()) != names.size();)
    for (const auto& [macro, words] : source.macros.mentions)
      if (llvm::any_of(words, isAmong))
        names.insert(macro);
  std::vector<clang::SourceRange> branches = source.macros.skipped;
  std::erase_if(branches, [&](clang::SourceRange branch) {
    return llvm::none_of(source.tokensOf(branch),
                         [&](const Token& token) { return isAmong(token.text); });
  });
  return branches;
}

Dependences outsideMacros(const Preprocessed& source) {
  Dependences macros;
  for (const MacroLog::Use& use : source.macros.uses)
    add(macros, source.macros, use);
  return macros;
}

Dependences outsideMacros(const Preprocessed& source, const std::vector<clang::SourceRange>& frozen,
                          const Draft& draft) {
  const MacroLog& log = source.macros;
  const clang::SourceManager& sources = source.sources();
  const RangeSet ranges(sources, frozen);
  std::vector<clang::SourceRange> frozenOrTypes = frozen;
  for (const auto& [type, edit] : draft.typeSources)
    frozenOrTypes.emplace_back(type);
  const RangeSet expansions(sources, frozenOrTypes);
  // A branch that holds both a type and its edit takes both away.
  const auto choosesType = [&](clang::SourceRange branches) {
    const auto holds = [&](clang::SourceLocation at) {
      return branches.fullyContains(sources.getExpansionLoc(at));
    };
    return llvm::any_of(draft.typeSources,
                        [&](const auto& pair) { return holds(pair.first) && !holds(pair.second); });
  };
  const std::vector<clang::SourceRange> unseen = branchesThatUse(source, draft.changedNames);
  const auto hidesUse = [&](const MacroLog::Conditional& conditional) {
    return llvm::any_of(unseen, [&](clang::SourceRange branch) {
      return conditional.range.fullyContains(branch.getEnd());
    });
  };
  Dependences macros;
  for (const MacroLog::Use& use : log.uses)
    if (draft.decisiveMacros.contains(use.name))
      add(macros, log, use);
  NameSet names;
  std::vector<bool> matters(log.conditionals.size());
  // A conditional matters if it surrounds frozen code, or may define a macro that matters.
  for (size_t before = -1; std::exchange(before, names.size()) != names.size();) {
    for (size_t index = 0; index < matters.size(); ++index) {
      const MacroLog::Conditional& conditional = log.conditionals[index];
      matters[index] = ranges.overlaps(conditional.range) || choosesType(conditional.range) ||
                       hidesUse(conditional) || (conditional.hasInclude && !names.empty()) ||
                       llvm::any_of(conditional.definedNames,
                                    [&](const auto& name) { return names.contains(name); });
    }
    for (const MacroLog::Use& use : log.uses)
      if (use.conditional >= 0 ? matters[use.conditional] : expansions.overlaps(use.location)) {
        names.insert(use.name);
        add(macros, log, use);
      }
  }
  return macros;
}

std::string guardsFor(const Dependences& macros, const MacroLog& log,
                      const Environment& environment) {
  std::string guards;
  for (const auto& [name, dependence] : macros) {
    const std::optional<std::string> definition = definitionOf(name, log, environment);
    if (!definition) {
      guards += errorIf("defined(" + name + ")", name + " undefined");
      continue;
    }
    if (dependence.isTested)
      guards += errorIf("!defined(" + name + ")", name + " defined");
    if (dependence.isExpanded)
      guards += valueGuard(name, *definition);
  }
  return guards;
}

} // namespace clmend
