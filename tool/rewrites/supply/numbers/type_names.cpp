// Where a program names an emulated type, or decides something by it.
#include "analysis/uses.h"
#include "edit/functions.h"
#include "rewrites/supply/numbers/steps.h"

#include <clang/AST/ExprCXX.h>

namespace clmend {
namespace {

using namespace clang;

/// "_double_at0_double_at2" for a function whose first and third parameters have the format.
std::string overloadSuffixOf(const FunctionDecl* function, const NumberFormat& format) {
  std::string suffix;
  if (function->hasAttr<OverloadableAttr>())
    for (const auto [index, parameter] : llvm::enumerate(function->parameters()))
      if (format.isWithin(parameter->getType()))
        suffix += "_" + format.name + "_at" + std::to_string(index);
  return suffix;
}

} // namespace

void resolveTypeChoices(Editor& editor, const NumberFormat& format) {
  const auto hasFormat = [&](const TypeSourceInfo* written) {
    return written && format.isWithin(written->getType());
  };
  for (const auto* choice : editor.tree().all<GenericSelectionExpr>()) {
    if (llvm::none_of(choice->getAssocTypeSourceInfos(), hasFormat) &&
        !(choice->isExprPredicate() && format.isWithin(choice->getControllingExpr()->getType())))
      continue;
    const Span whole = editor.spanOf(choice);
    const Span chosen = editor.spanOf(choice->getResultExpr());
    editor.replace({whole.first, chosen.first}, "(");
    editor.replace({chosen.end, whole.end}, ")");
  }
  for (const auto* trait : editor.tree().all<TypeTraitExpr>())
    if (llvm::any_of(trait->getArgs(), hasFormat))
      editor.replace(editor.spanOf(trait), trait->getValue() ? "1" : "0");
}

void separateOverloads(Editor& editor, const NumberFormat& format) {
  const Tree& tree = editor.tree();
  const auto rename = [&](size_t at, const FunctionDecl* function) {
    if (const std::string suffix = overloadSuffixOf(function, format); !suffix.empty())
      editor.replace(Span::at(at), editor.token(at).text + suffix);
  };
  for (const auto* function : tree.all<FunctionDecl>())
    rename(tree.nameOf(function), function);
  for (const auto* name : tree.all<DeclRefExpr>())
    if (const auto* function = dyn_cast<FunctionDecl>(name->getDecl());
        function && tree.isUsers(function))
      rename(editor.spanOf(name).first, function);
}

void respellTypes(Editor& editor, const NumberFormat& format) {
  const Tree& tree = editor.tree();
  for (const auto [index, token] : llvm::enumerate(editor.tokens())) {
    const std::string word = token.is("__fp16") ? "half" : token.text;
    StringRef type = word;
    // These names exist for the integers too.
    const bool isStem = type.consume_front("as_") || type.consume_front("atomic_");
    const bool isLimit = token.text.starts_with(format.limits);
    if ((scalarNameOf(type) != format.name && !isLimit) ||
        !isCompilersWord(tree, editor.tokens(), index))
      continue;
    const Span span = Span::at(index);
    if (!isLimit) {
      editor.replace(span, isStem ? token.text.substr(0, token.text.size() - type.size()) +
                                        format.bits + type.drop_front(format.name.size()).str()
                                  : "clmend_" + word);
    } else if (const Expr* limit = tree.expressionAt(span);
               limit && limit->getType()->isIntegerType()) {
      editor.replace(span,
                     "(" + llvm::toString(limit->EvaluateKnownConstInt(tree.context()), 10) + ")");
    }
  }
}

} // namespace clmend
