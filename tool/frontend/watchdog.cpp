#include "frontend/watchdog.h"

#include "frontend/limits.h"

#include <clang/Lex/Preprocessor.h>

namespace clmend {
namespace {

class Watchdog : public clang::PPCallbacks {
public:
  Watchdog(const clang::SourceManager& sources, Preprocessed& result)
      : sources_(sources), result_(result) {}

  void step(const clang::Token& token) {
    const auto limit = [&](size_t count, size_t most, const char* what, const char* unit) {
      if (count > most)
        result_.errors.push_back({sources_.getExpansionLoc(token.getLocation()),
                                  what + (" more than " + std::to_string(most) + " " + unit)});
    };
    limit(result_.tokens.size(), limits::tokens, "the source expands to", "tokens");
    limit(++steps_, limits::expansionSteps, "expanding the macros takes", "steps");
    limit(result_.macros.inclusions.size(), limits::inclusions, "the source includes", "files");
    if (!token.isAnnotation())
      limit(token.getLength(), limits::tokenBytes, "a token has", "characters");
    if (!result_.errors.empty())
      throw StopPreprocessing();
  }

private:
  /// Macros can multiply without ever giving a token.
  void MacroExpands(const clang::Token& name, const clang::MacroDefinition&, clang::SourceRange,
                    const clang::MacroArgs*) override {
    steps_ += 3; // An expansion costs about as much as four tokens.
    step(name);
  }

  const clang::SourceManager& sources_;
  Preprocessed& result_;
  size_t steps_ = 0;
};

} // namespace

void watchLimits(clang::Preprocessor& preprocessor, Preprocessed& result) {
  auto watchdog = std::make_unique<Watchdog>(preprocessor.getSourceManager(), result);
  preprocessor.setPreprocessToken(true); // Those of directives and arguments count too.
  preprocessor.setTokenWatcher([dog = watchdog.get()](const auto& token) { dog->step(token); });
  preprocessor.addPPCallbacks(std::move(watchdog));
}

} // namespace clmend
