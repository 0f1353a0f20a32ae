#pragma once

#include "analysis/builtins.h"
#include "edit/editor.h"

// Supplying the builtins of analysis/builtins.def from the device library.
namespace clmend {

/// The row of each call that has one, by the token of its name. The user's own functions are left
/// out.
std::map<size_t, const Builtin*> listedCalls(const Editor& editor);

void supplyListed(Editor& editor, size_t name, const Builtin& builtin);

/// Supplies each call whose feature the plan leaves to the editor's rewrite.
void supplyListedFeatures(Editor& editor);

} // namespace clmend
