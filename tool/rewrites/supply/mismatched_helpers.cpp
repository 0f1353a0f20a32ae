#include "rewrites/supply/mismatched_helpers.h"

#include "edit/functions.h"
#include "frontend/types.h"

#include <clang/AST/TypeLoc.h>
#include <clang/Basic/DiagnosticSema.h>

namespace clmend {

using namespace clang;

namespace {

/// What each program-scope `typedef SPACE words *name;` stands for, less the space.
std::map<std::string, std::string> aliasesWith(const Editor& editor, const Tree& rich,
                                               const std::string& keyword, Span helper) {
  NameSet hidden;
  for (const auto* local : rich.all<NamedDecl>())
    if (local->getParentFunctionOrMethod() && helper.covers(rich.spanOf(local)))
      hidden.insert(local->getNameAsString());
  std::map<std::string, std::string> meanings;
  for (const auto* alias : rich.all<TypedefDecl>()) {
    const Span whole = rich.spanOf(alias);
    std::vector<std::string> words;
    bool isSimple = alias->isDefinedOutsideFunctionOrMethod() && !alias->hasAttrs() &&
                    rich.nameOf(alias) == whole.last();
    bool hasSpace = false;
    for (const size_t at : llvm::seq(whole.first, whole.last())) {
      const Token& token = editor.token(at);
      isSimple &=
          token.isWord() ? !hidden.contains(token.text) : token.is("*") && at + 1 == whole.last();
      if (token.is(keyword, keyword.substr(2)))
        hasSpace = true;
      else if (!token.is("typedef"))
        words.push_back(token.text);
    }
    if (isSimple && hasSpace && !hidden.contains(alias->getName()))
      meanings[alias->getNameAsString()] = join(words, " ");
  }
  return meanings;
}

/// Whether a pointer's `*` can be written out for the name at `at`: it is not qualified, and
/// declares one thing.
bool standsForOnePointer(const Editor& editor, const Tree& rich, size_t at) {
  return !editor.token(at - 1).is("const", "volatile", "restrict") &&
         llvm::count_if(rich.all<NamedDecl>(), [&](const NamedDecl* declaration) {
           const auto* alias = dyn_cast<TypedefNameDecl>(declaration);
           const auto* declarator = dyn_cast<DeclaratorDecl>(declaration);
           const TypeSourceInfo* type = alias        ? alias->getTypeSourceInfo()
                                        : declarator ? declarator->getTypeSourceInfo()
                                                     : nullptr;
           return type && rich.indexOf(type->getTypeLoc().getBeginLoc()) == at;
         }) <= 1;
}

/// Takes `space` off the pointers that the helper declares.
void openHelper(Editor& editor, const Tree& rich, const FunctionDecl* helper, LangAS space) {
  const std::string keyword = space == LangAS::opencl_private ? "__private" : spellSpace(space);
  const std::map<std::string, std::string> aliases =
      aliasesWith(editor, rich, keyword, wholeFunction(editor, helper->getDefinition()));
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
