#pragma once

#include "frontend/tree.h"

namespace clmend {

/// Null if this unit has none.
const clang::FunctionDecl* definitionCalledBy(const clang::CallExpr* call);

/// The user's functions that `roots` call, directly or not, and the roots; by canonical
/// declaration.
llvm::DenseSet<const clang::FunctionDecl*>
reachableFrom(const Tree& tree, std::vector<const clang::FunctionDecl*> roots);

std::vector<const clang::FunctionDecl*> kernelsOf(const Tree& tree);

/// The same in every unit that declares the function, and different for each overload.
std::string linkNameOf(const clang::FunctionDecl* function);

/// The functions that are called, and that another unit must define.
NameSet importsOf(const Tree& tree);

} // namespace clmend
