#pragma once

#include "rewrites/registry.h"

// The rewriter's part in the cures of launches. See docs/launches.md.
namespace clmend {

/// It runs in the runtime's jobs alone, and has the name of its cure if it serves only one.
struct LaunchStep {
  Rewrite rewrite;
  MendFunction* action;
  /// The rewrite in front of which it runs.
  std::string_view successor;
};

std::span<const LaunchStep> launchSteps();

MendFunction supplyPrintf;
MendFunction spellDerivedIds;
MendFunction hollowKernels;
MendFunction isolateKernel;
MendFunction shiftArguments;
MendFunction moveConstantArguments;
MendFunction spellAsyncCopies;
MendFunction moveLocalMemory;
MendFunction foldWorkItems;
MendFunction keepIds;

} // namespace clmend
