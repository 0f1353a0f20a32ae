// A counter of cl_ext_atomic_counters_32 is a buffer's first uint, which atomic_inc and atomic_dec
// take as a pointer just as well.
#include "edit/editor.h"
#include "rewrites/registry.h"

namespace clmend {

void lowerAtomicCounters(Editor& editor) {
  if (!editor.supplies(feature::atomicCounters) || editor.tree().errorCount() == 0)
    return;
  for (const auto* alias : editor.tree().all<clang::TypedefNameDecl>())
    if (alias->getName() == "counter32_t")
      return;
  for (size_t index = 0; index < editor.tokens().size(); ++index)
    if (editor.token(index).is("counter32_t")) {
      editor.replace(Span::at(index), "volatile __global uint*");
      editor.noteUse(feature::atomicCounters, index);
      editor.warn(index, "made this counter a pointer to global memory");
    }
}

} // namespace clmend
