// `.rgba` names lanes only from OpenCL C 3.0.
#include "edit/editor.h"
#include "rewrites/registry.h"

namespace clmend {

void renameRgbaSwizzles(Editor& editor) {
  constexpr std::string_view colours = "rgba";
  if (editor.dialect() >= 300 && !editor.isForced())
    return;
  for (const auto* swizzle : editor.tree().all<clang::ExtVectorElementExpr>()) {
    std::string lanes = swizzle->getAccessor().getName().str();
    const size_t at = editor.tree().indexOf(swizzle->getAccessorLoc());
    if (lanes.find_first_not_of(colours) != std::string::npos || editor.token(at).text != lanes)
      continue;
    for (char& lane : lanes)
      lane = "xyzw"[colours.find(lane)];
    editor.replace(Span::at(at), lanes);
    editor.warn(at, "respelled '." + editor.token(at).text + "' as '." + lanes + "'");
  }
}

} // namespace clmend
