#pragma once

#include "edit/editor.h"
#include "rewrites/supply/numbers/number_format.h"

namespace clmend {

/// An argument of printf before the promotion to double, which the driver does as it can.
const clang::Expr* unpromoted(const clang::Expr* argument);

/// Makes a call of printf fit its emulated arguments. Returns the function that each argument must
/// be passed through; "" for none.
std::vector<std::string> fitPrintf(Editor& editor, const NumberFormat& format,
                                   const clang::CallExpr* call);

} // namespace clmend
