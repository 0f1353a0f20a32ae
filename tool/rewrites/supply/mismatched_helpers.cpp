#include "rewrites/supply/mismatched_helpers.h"

#include "edit/functions.h"
#include "frontend/types.h"

#include <clang/Basic/DiagnosticSema.h>

namespace clmend {

using namespace clang;

namespace {

/// What each program-scope `typedef SPACE words *name;` stands for, less the space.
std::map<std::string, std::string> aliasesWith(const Editor& editor, const Tree& rich,
                                               const std::string& keyword) {
  std::map<std::string, std::string> meanings;
  for (const auto* alias : rich.all<TypedefDecl>()) {
    const Span whole = rich.spanOf(alias);
    std::vector<std::string> words;
    bool isSimple = alias->isDefinedOutsideFunctionOrMethod() && rich.nameOf(alias) == whole.last();
    bool hasSpace = false;
    for (const size_t at : llvm::seq(whole.first, whole.last())) {
      const Token& token = editor.token(at);
      isSimple &= token.isWord() || (token.is("*") && at + 1 == whole.last());
      if (token.is(keyword, keyword.substr(2)))
        hasSpace = true;
      else if (!token.is("typedef"))
        words.push_back(token.text);
    }
    if (isSimple && hasSpace)
      meanings[alias->getNameAsString()] = join(words, " ");
  }
  return meanings;
}

/// Whether a pointer's `*` can be written out for the name at `at`: it is not qualified, and
/// declares one thing.
bool standsForOnePointer(const Editor& editor, const Tree& rich, size_t at) {
  return !editor.token(at - 1).is("const", "volatile", "restrict") &&
         llvm::none_of(rich.all<DeclStmt>(), [&](const DeclStmt* statement) {
           return !statement->isSingleDecl() && rich.spanOf(statement).first == at;
         });
}

/// Takes `space` off the pointers that the helper declares.
void openHelper(Editor& editor, const Tree& rich, const FunctionDecl* helper, LangAS space) {
  const std::string keyword = space == LangAS::opencl_private ? "__private" : spellSpace(space);
  const std::map<std::string, std::string> aliases = aliasesWith(editor, rich, keyword);
  for (const FunctionDecl* declaration : helper->redecls()) {
    const Span whole = wholeFunction(editor, declaration);
    for (size_t at = whole.first; at < whole.end; ++at) {
      size_t next = at;
      while (editor.token(next).isWord())
        ++next;
      if (editor.token(at).is(keyword, keyword.substr(2)) && editor.token(next).is("*"))
        editor.remove(Span::at(at));
      else if (const auto alias = aliases.find(editor.token(at).text);
               alias != aliases.end() && !rich.isUsersName(at) &&
               (alias->second.ends_with('*') ? standsForOnePointer(editor, rich, at)
                                             : editor.token(next).is("*")))
        editor.replace(Span::at(at), alias->second);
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
      openHelper(editor, rich, helper, space);
  }
  if (editor.edits().empty())
    editor.discardEdits();
}

} // namespace clmend
