#pragma once

#include "edit/editor.h"

namespace clmend {

/// Takes the address space off a helper that names another than a caller's, so that it is inferred
/// and cloned like the rest. `rich` is the tree with generic pointers.
void openMismatchedHelpers(Editor& editor, const Tree& rich);

} // namespace clmend
