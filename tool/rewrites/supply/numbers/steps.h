#pragma once

#include "edit/editor.h"
#include "rewrites/supply/numbers/number_format.h"

// The steps of emulate_numbers.cpp.
namespace clmend {

// These keep the program's types, and are repeated until they find nothing to do.

/// Decides `_Generic` and its kin, which could not tell the format from its bits.
void resolveTypeChoices(Editor& editor, const NumberFormat& format);
/// Makes `x += y` and `++x` plain assignments.
void spellOutUpdates(Editor& editor, const NumberFormat& format);
/// Calls the library in place of each builtin that computes.
void routeBuiltins(Editor& editor, const NumberFormat& format);

// These change the types, once and together.

/// Renames the overloads that could be taken for those of the bits.
void separateOverloads(Editor& editor, const NumberFormat& format);
/// Makes each operator and conversion a constant or a call.
void computeOnBits(Editor& editor, const NumberFormat& format);
/// Respells the format's types, and its integer limits.
void respellTypes(Editor& editor, const NumberFormat& format);

} // namespace clmend
