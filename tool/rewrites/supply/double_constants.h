#pragma once

#include "edit/editor.h"

// No call may stand in a constant, so demote-fp64 works out those that involve doubles.
namespace clmend {

void foldDoubles(Editor& editor, const clang::Expr* initialiser);

/// For the arrays in a declaration's type.
void foldDoublesInLengths(Editor& editor, const clang::Decl* declaration);

} // namespace clmend
