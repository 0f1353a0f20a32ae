#include "rewrites/registry.h"

#include "frontend/source_files.h"

namespace clmend {

Action actionOf(const Rewrite& rewrite) {
  static constexpr Action actions[] = {
#define REWRITE(stage, name, function, ...) function,
#include "model/rewrites.def"
#undef REWRITE
  };
  return actions[&rewrite - knownRewrites().data()];
}

} // namespace clmend
