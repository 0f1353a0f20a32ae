// OpenCL C before 3.0 has no variadic macros, and some compilers hold to that.
#include "edit/editor.h"
#include "rewrites/registry.h"

namespace clmend {

void expandVariadicMacros(Editor& editor) {
  const auto& definitions = editor.subject().source.macros.variadicDefinitions;
  if (definitions.empty() || (editor.dialect() >= 300 && !editor.isForced()))
    return;
  if (editor.requireExpandedForm("the target has no variadic macros"))
    editor.warn(definitions.front(), "expanded all macros, as OpenCL C " +
                                         versionText(editor.dialect()) + " has no variadic ones");
}

} // namespace clmend
