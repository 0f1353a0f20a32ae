#pragma once

#include "edit/functions.h"

// The part of zero-memory in which a group zeroes its local memory, and then meets at a barrier.
namespace clmend {

/// Every work-item must pass their declarations.
void zeroLocalVariables(Editor& editor, const llvm::DenseSet<const clang::Decl*>& variables);
/// Only the host knows their sizes, so the kernels gain arguments.
void zeroLocalArguments(Editor& editor, NameMaker& names);

} // namespace clmend
