// Drivers reject each other's tuning options. Only known ones are dropped; the driver judges the
// rest.
#include "rewrites/pipeline.h"

namespace clmend {

void dropVendorOptions(OptionEditor& editor) {
  std::erase_if(editor.options.options, [&](const BuildOptions::Option& option) {
    const bool isUnderstood =
        contains(option.flag, "-nv-") && editor.target.has("cl_nv_compiler_options");
    if (!isVendorOption(option.flag) || isUnderstood)
      return false;
    editor.warnings.push_back("the build option '" + option.flag +
                              "' is another vendor's, and must be left out");
    return true;
  });
}

} // namespace clmend
