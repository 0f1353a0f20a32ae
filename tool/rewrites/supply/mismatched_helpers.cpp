#include "rewrites/supply/mismatched_helpers.h"

#include "edit/functions.h"
#include "frontend/types.h"

#include <clang/Basic/DiagnosticSema.h>

namespace clmend {

using namespace clang;

namespace {

/// Takes `space` off the pointers that the helper declares.
void openHelper(Editor& editor, const FunctionDecl* helper, LangAS space) {
  const std::string keyword = space == LangAS::opencl_private ? "__private" : spellSpace(space);
  for (const FunctionDecl* declaration : helper->redecls()) {
    const Span whole = wholeFunction(editor, declaration);
    for (size_t at = whole.first; at < whole.end; ++at) {
      size_t next = at;
      while (editor.token(next).isWord())
        ++next;
      if (editor.token(at).is(keyword, keyword.substr(2)) && editor.token(next).is("*"))
        editor.remove(Span::at(at));
    }
  }
  editor.warn(editor.tree().nameOf(helper), "'" + helper->getNameAsString() +
                                                "' is also given pointers that are not to " +
                                                keyword + " memory");
}

} // namespace

void openMismatchedHelpers(Editor& editor, const Tree& rich) {
  std::map<size_t, const ParmVarDecl*> parameters;
  for (const auto* parameter : rich.all<ParmVarDecl>())
    parameters[rich.nameOf(parameter)] = parameter;
  std::set<std::pair<const Decl*, LangAS>> opened;
  for (const Problem& problem : rich.problems()) {
    const auto found =
        problem.is(diag::err_typecheck_incompatible_address_space) && !problem.notes.empty()
            ? parameters.find(problem.notes[0].at)
            : parameters.end();
    const auto* helper = found == parameters.end()
                             ? nullptr
                             : dyn_cast<FunctionDecl>(found->second->getDeclContext());
    if (!helper || !helper->isDefined() || isKernel(helper) ||
        !found->second->getType()->isPointerType())
      continue;
    const LangAS space = found->second->getType()->getPointeeType().getAddressSpace();
    if (space != LangAS::opencl_generic && opened.emplace(helper->getCanonicalDecl(), space).second)
      openHelper(editor, helper, space);
  }
  if (editor.edits().empty())
    editor.discardEdits();
}

} // namespace clmend
