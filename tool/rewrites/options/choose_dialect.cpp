// Hosts ask for a -cl-std that their kernels do not need. The source is then held to the nearest
// one that the target has, and whatever it does need is supplied or refused.
#include "rewrites/registry.h"

namespace clmend {

void chooseDialect(OptionEditor& editor) {
  const int wanted = editor.options.dialect().value_or(0);
  const std::set<int>& dialects = editor.target.dialects;
  if (wanted == 0 || dialects.contains(wanted) || dialects.empty())
    return;
  const auto newer = dialects.upper_bound(wanted);
  const std::string flag =
      "-cl-std=CL" + versionText(newer == dialects.end() ? *dialects.rbegin() : *newer);
  std::erase_if(editor.options.options,
                [](const auto& option) { return option.flag.starts_with("-cl-std="); });
  editor.options.options.push_back({flag, "", flag});
  editor.warnings.push_back("the target has no OpenCL C " + versionText(wanted) +
                            ", so the source is built with " + flag);
}

} // namespace clmend
