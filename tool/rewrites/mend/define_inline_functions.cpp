// In C99 a function that is only ever declared `inline` has no external definition, so a call that
// the compiler does not inline fails to link.
#include "edit/functions.h"
#include "rewrites/registry.h"

namespace clmend {

using namespace clang;

void defineInlineFunctions(Editor& editor) {
  for (const auto* function : editor.tree().all<FunctionDecl>()) {
    if (!function->doesThisDeclarationHaveABody() || !function->isInlined() ||
        function->isStatic() || function->isInlineDefinitionExternallyVisible() ||
        function->hasAttr<AlwaysInlineAttr>())
      continue;
    const bool becomesStatic = editor.dialect() >= 120 && !isKernel(function);
    for (const FunctionDecl* declaration : function->redecls()) {
      const size_t name = editor.tree().nameOf(declaration);
      const size_t keyword =
          findAhead(editor.tokens(), wholeFunction(editor, declaration).first,
                    {"inline", "__inline", "__inline__", editor.token(name).text});
      if (keyword >= name || !editor.tree().isUsers(declaration))
        continue;
      becomesStatic ? editor.insertBefore(Span::at(keyword), "static ")
                    : editor.remove(Span::at(keyword));
      if (declaration == function)
        editor.warn(keyword, "gave '" + function->getNameAsString() +
                                 "' a definition, which 'inline' alone does not");
    }
  }
}

} // namespace clmend
