#pragma once

#include "analysis/divergence.h"
#include "edit/editor.h"

// What an idle work-item makes of the expressions that it cannot be kept from by an `if`.
namespace clmend {

/// Has it declare the variables with no effect and no fault.
void guardDeclarations(Editor& editor, const Divergence& divergence,
                       const clang::DeclStmt* declarations);

/// Has it make the call with zeros for the arguments that are not shared.
void guardArguments(Editor& editor, const Divergence& divergence, const clang::CallExpr* meeting);

/// Has it skip a part of a loop's head.
void guardEffects(Editor& editor, const Divergence& divergence, const clang::Expr* effects);

std::string spellZero(clang::QualType type);

} // namespace clmend
