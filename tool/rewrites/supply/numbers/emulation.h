#pragma once

#include "edit/editor.h"

// What other rewrites need to know of emulate-fp16 and emulate-fp64.
namespace clmend {

/// Whether one of them will act on this program for `feature`.
bool isEmulated(const Editor& editor, std::string_view feature);

/// Whether one of them will hold values of this type as bits.
bool isEmulated(const Editor& editor, clang::QualType type);

} // namespace clmend
