// On Mesa a struct that is passed by value is the caller's own. A callee that may change it gets a
// copy.
#include "model/quirks.h"
#include "rewrites/pipeline.h"
#include "rewrites/syntax/expressions.h"
#include "rewrites/syntax/functions.h"
#include "rewrites/syntax/names.h"

namespace clmend {
namespace {

using namespace clang;

bool isOnlyRead(const Tree& tree, const Expr* part) {
  for (;;) {
    const Stmt* user = parentPastParentheses(tree, part);
    const auto* cast = dyn_cast_or_null<ImplicitCastExpr>(user);
    const bool isIndexed = cast && cast->getCastKind() == CK_ArrayToPointerDecay &&
                           isa_and_nonnull<ArraySubscriptExpr>(tree.parentOf(cast));
    if (!isIndexed && !isa_and_nonnull<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(user))
      return cast && cast->getCastKind() == CK_LValueToRValue;
    part = llvm::cast<Expr>(user);
  }
}

} // namespace

void copyStructArguments(Editor& editor) {
  if (!editor.isForced() && !editor.target().hasQuirk(quirk::sharedStructArguments))
    return;
  llvm::DenseSet<const Decl*> copied;
  for (const auto* use : editor.tree().all<DeclRefExpr>()) {
    const auto* parameter = dyn_cast<ParmVarDecl>(use->getDecl());
    const FunctionDecl* function = editor.tree().functionOf(use);
    if (!parameter || !parameter->getType()->isRecordType() ||
        parameter->getType().isConstQualified() || isKernel(function) ||
        parameter->getName().ends_with(renamedSuffix) || isOnlyRead(editor.tree(), use) ||
        !copied.insert(parameter).second)
      continue;
    const size_t name = editor.tree().nameOf(parameter);
    const Span declaration = itemAround(editor.tokens(), name);
    const std::string received = replacementFor(parameter->getName());
    editor.freeze(declaration);
    editor.replace(Span::at(name), received);
    editor.insertAfter(Span::at(editor.spanOf(function->getBody()).first),
                       " " + editor.text(declaration) + " = " + received + ";");
    editor.warn(name, "copied '" + parameter->getNameAsString() +
                          "', as the driver would let a change reach the caller");
    editor.applyUpFront();
  }
}

} // namespace clmend
