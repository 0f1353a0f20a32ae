#pragma once

#include "edit/draft.h"
#include "edit/edit_list.h"
#include "frontend/tree.h"

namespace clmend {

/// An edit that spells a type, as `(int)x` and `2.0f` do, chose it by the types around it. This
/// adds to the draft where those are written, so that a macro that could change one gets a guard.
void noteTypeSources(const Tree& tree, const EditList& edits, Draft& draft);

} // namespace clmend
