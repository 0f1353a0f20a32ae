// AMD's media operations and Arm's dot products, from kernels/vendor_builtins.cl. Their extensions'
// macros stay undefined, so a kernel that has its own fallback keeps it.
#include "rewrites/pipeline.h"
#include "edit/names.h"

namespace clmend {
namespace {

std::string_view extensionOf(std::string_view name) {
  if (name.starts_with("arm_dot"))
    return name == "arm_dot"       ? "cl_arm_integer_dot_product_int8"
           : name == "arm_dot_acc" ? "cl_arm_integer_dot_product_accumulate_int8"
                                   : "cl_arm_integer_dot_product_accumulate_saturate_int8";
  if (!name.starts_with("amd_"))
    return "";
  const bool isSecond = llvm::is_contained<std::string_view>(
      {"bfe", "bfm", "max3", "median3", "min3", "mqsad", "msad", "qsad", "sadd", "sadw"},
      name.substr(4));
  return isSecond ? "cl_amd_media_ops2" : "cl_amd_media_ops";
}

} // namespace

void supplyVendorBuiltins(Editor& editor) {
  const auto isMissing = [&](std::string_view name) {
    return !extensionOf(name).empty() && isBuiltinFunction(name) && editor.lacks(extensionOf(name));
  };
  for (const size_t name : callsOfBuiltins(editor, isMissing)) {
    const std::string& builtin = editor.token(name).text;
    editor.replace(Span::at(name), "clmend_" + builtin);
    editor.applyUpFront(); // Some drivers declare it, and fail only when the kernel is created.
    editor.warn(name, "supplied '" + builtin + "' of " + std::string(extensionOf(builtin)));
  }
}

} // namespace clmend
