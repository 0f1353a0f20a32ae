#include "model/rewrites.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr Rewrite rewrites[] = {
#define REWRITE(when, title, function, text, ...)                                                  \
  {.stage = Stage::when, .name = (title), .summary = (text), __VA_ARGS__},
#include "model/rewrites.def"
#undef REWRITE
};

} // namespace

std::string Rewrite::predicate() const {
  std::string text(summary);
  text[0] = static_cast<char>(std::tolower(text[0]));
  return text;
}

bool Rewrite::canSupply(std::string_view feature) const {
  return contains(supplies, feature) && std::ranges::count(split(supplies, " "), feature) > 0;
}

std::span<const Rewrite> knownRewrites() { return rewrites; }

NameSet rewriteNames() {
  NameSet names;
  for (const Rewrite& rewrite : rewrites)
    names.emplace(rewrite.name);
  return names;
}

const Rewrite* findRewrite(std::string_view name) {
  const auto* found = std::ranges::find(rewrites, name, &Rewrite::name);
  return found == std::end(rewrites) ? nullptr : found;
}

} // namespace clmend
