#include "rewrites/launch/steps.h"

#include "model/cures.h"

namespace clmend {

std::span<const LaunchStep> launchSteps() {
  constexpr std::string_view refit = "refit";
  static constexpr LaunchStep steps[] = {
      // Before get_enqueued_local_size is supplied as the group's own size.
      {{Stage::Mend, refit, {}}, spellDerivedIds, "supply-builtins"},
      {{Stage::Mend, cure::supplyPrintf, {}}, supplyPrintf, "supply-builtins"},
      {{Stage::Prune, refit, {}}, hollowKernels, "drop-unused-fp64"},
      {{Stage::Prune, refit, {}}, isolateKernel, "drop-unused-fp64"},
      // Before the library has code for each address space.
      {{Stage::Lower, cure::offsetSubBuffers, {}}, shiftArguments, "cast-mismatched-pointers"},
      {{Stage::Lower, cure::moveConstantArguments, {}},
       moveConstantArguments,
       "cast-mismatched-pointers"},
      // After lock step is seen in local memory, and before work-items are gathered at barriers.
      {{Stage::Lower, refit, {}}, spellAsyncCopies, rewrite::gatherWorkItems},
      {{Stage::Lower, cure::moveLocalMemory, {}}, moveLocalMemory, rewrite::gatherWorkItems},
      // Once all that work-items do together is barriers and ids.
      {{Stage::Lower, cure::fitLargeGroups, {}}, foldWorkItems, rewrite::emulateFp16},
      {{Stage::Lower, refit, {}}, keepIds, rewrite::emulateFp16}};
  return steps;
}

} // namespace clmend
