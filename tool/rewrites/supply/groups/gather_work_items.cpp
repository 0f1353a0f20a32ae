// Sub-group functions, lock step, and a `return` before a barrier all need work-items to meet where
// the source does not bring them all. Those that would skip a meeting go through it idle instead.
#include "edit/functions.h"
#include "rewrites/registry.h"
#include "rewrites/supply/groups/collectives.h"
#include "rewrites/supply/groups/gathering.h"

namespace clmend {
namespace {

using namespace clang;

void warnOfStrayBarriers(Editor& editor, const Divergence& divergence) {
  const SourceManager& sources = editor.subject().source.sources();
  std::set<size_t> causes;
  for (const Divergence::Stray& stray : divergence.strays())
    if (causes.insert(stray.cause).second)
      editor.warn(editor.spanOf(stray.meeting).first,
                  "line " +
                      std::to_string(sources.getPresumedLineNumber(
                          sources.getFileLoc(editor.token(stray.cause).location))) +
                      " may keep some work-items from this barrier, which is not portable");
}

/// On a GPU, work-items in one arm can be waiting for those in the other.
void warnOfBarriersInBothArms(Editor& editor, const Divergence& divergence) {
  const Tree& tree = editor.tree();
  const auto hasBarrier = [&](const Stmt* arm) {
    return arm && llvm::any_of(divergence.strays(), [&](const Divergence::Stray& stray) {
             return editor.spanOf(arm).covers(editor.spanOf(stray.meeting));
           });
  };
  for (const auto* choice : tree.all<IfStmt>())
    if (divergence.holdsMeeting(editor.spanOf(choice)) && hasBarrier(choice->getElse()) &&
        hasBarrier(choice->getThen()) && divergence.branches(choice))
      editor.alarm(editor.spanOf(choice).first,
                   "the barriers in these two branches do not meet: work-items that take the "
                   "first finish it before others start the second");
}

} // namespace

void gatherWorkItems(Editor& editor) {
  const std::optional<Divergence> ofBarriers =
      editor.isFirstRun() ? divergenceOfBarriers(editor) : std::nullopt;
  if (ofBarriers)
    warnOfStrayBarriers(editor, *ofBarriers);
  if (editor.subject().isInPlace)
    return;
  const std::optional<Gathering> gathering = Gathering::of(editor, editor.isForced());
  if (!gathering)
    return;
  if (const auto obstacle = obstacleTo(editor, gathering->divergence)) {
    const std::string text = "work-items cannot be brought together past " + obstacle->second;
    editor.alarm(obstacle->first, text);
    // Barriers may yet be reached by all, as the driver needs.
    if (gathering->essential || editor.refit().shrinksGroups())
      editor.refuse(obstacle->first, text);
    return;
  }
  if (ofBarriers)
    warnOfBarriersInBothArms(editor, *ofBarriers);
  simplify(editor, gathering->divergence);
  if (editor.edits().empty())
    predicate(editor, *gathering);
  // The last run finds that all meet.
  editor.runAgain();
  editor.freezeAll();
  editor.applyUpFront();
}

} // namespace clmend
