#include "rewrites/pipeline.h"

#include "frontend/source_files.h"

namespace clmend {

std::span<const Rewrite> pipeline() {
  static constexpr Rewrite rewrites[] = {
#define REWRITE(stage, name, function, summary) {Stage::stage, name, function, summary},
#include "rewrites/pipeline.def"
#undef REWRITE
  };
  return rewrites;
}

NameSet rewriteNames() {
  NameSet names;
  for (const Rewrite& rewrite : pipeline())
    names.emplace(rewrite.name);
  return names;
}

} // namespace clmend
