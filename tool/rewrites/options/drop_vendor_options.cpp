// Drivers reject each other's tuning options. Only known ones are dropped; the driver judges the
// rest.
#include "model/vendor_options.h"
#include "rewrites/registry.h"

namespace clmend {

void dropVendorOptions(OptionEditor& editor) {
  std::erase_if(editor.options.options, [&](const BuildOptions::Option& option) {
    if (!isVendorOption(option.flag) || editor.target.has(extensionOfOption(option.flag)))
      return false;
    editor.warnings.push_back("the build option '" + option.flag +
                              "' is another vendor's, and must be left out");
    return true;
  });
}

} // namespace clmend
