#pragma once

#include "analysis/divergence.h"
#include "rewrites/supply/groups/sub_groups.h"

namespace clmend {

/// The meetings that some work-items may miss, where the target cannot do with that.
struct Gathering {
  /// Nothing if the program is right as it is. `barriersCount` says that a barrier of the user's
  /// goes wrong unless every work-item reaches it.
  static std::optional<Gathering> of(const Editor& editor, bool barriersCount);

  Divergence divergence;
  Scope scope;
  std::optional<SubGroups> subGroups;
  /// The first such meeting that has no meaning at all without the others.
  std::optional<size_t> essential;
};

bool isBarrier(const Tree& tree, const clang::CallExpr* call);

/// For the user's barriers alone, if there are any.
std::optional<Divergence> divergenceOfBarriers(const Editor& editor);

/// Brings a masked statement into the form that `predicate` takes: each meeting is a statement or
/// an initialiser, and no loop's head is more than all work-items can do together.
void simplify(Editor& editor, const Divergence& divergence);

/// The same for every meeting, masked or not.
void separateMeetings(Editor& editor, const Divergence& divergence);

/// What `predicate` cannot do, as its token and a description.
std::optional<std::pair<size_t, std::string>> obstacleTo(const Editor& editor,
                                                         const Divergence& divergence);

/// Makes idle work-items of those that would skip a meeting.
void predicate(Editor& editor, const Gathering& gathering);

} // namespace clmend
