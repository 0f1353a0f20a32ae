// C wants a cast between pointers to different types. Older compilers only warn without one.
#include "rewrites/pipeline.h"
#include "edit/expressions.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

void castMismatchedPointers(Editor& editor) {
  editor.dependOnTypes();
  for (const Problem* problem :
       problemsOf(editor, diag::ext_typecheck_convert_incompatible_pointer)) {
    if (problem->ranges.empty() || problem->types.size() < 2)
      continue;
    const bool namesSourceFirst = contains(problem->message, "types passing") ||
                                  contains(problem->message, "types returning");
    const QualType target = problem->types[namesSourceFirst ? 1 : 0]->getPointeeType();
    if (target.isNull())
      continue;
    const LangAS space = target.getAddressSpace();
    const bool hasGeneric = editor.tree().context().getLangOpts().OpenCLGenericAddressSpace;
    std::string type =
        space == LangAS::opencl_private && hasGeneric ? "__private" : spellSpace(space);
    // A builtin's overload needs the very type. Others may have no name here, and void serves.
    type.append(type.empty() ? "" : " ")
        .append(target.isConstQualified() ? "const " : "")
        .append(isNumeric(target) && !target->isEnumeralType() ? spellType(target) : "void");
    const Span value = problem->ranges[0];
    if (isPrimary(editor.tokens(), value))
      editor.insertBefore(value, "(" + type + "*)");
    else
      editor.wrap(value, "(" + type + "*)(", ")");
    editor.warn(value.first,
                "cast this pointer, which is to another type than the one it is used as");
  }
}

} // namespace clmend
