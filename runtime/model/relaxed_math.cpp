#include "model/relaxed_math.h"

namespace clmend {

std::vector<std::string> dropFiniteMath(BuildOptions& options, bool isLink) {
  constexpr std::string_view relaxed = "-cl-fast-relaxed-math";
  const bool isRelaxed = options.has(relaxed);
  std::vector<std::string> dropped;
  std::erase_if(options.options, [&](const BuildOptions::Option& option) {
    const bool promises = option.flag == relaxed || option.flag == "-cl-finite-math-only";
    if (promises)
      dropped.push_back(option.flag);
    return promises;
  });
  if (isRelaxed) {
    // In front, so that the host's own -U still has the last word.
    const BuildOptions rest = BuildOptions::parse(std::string(relaxedButForFiniteness) +
                                                  (isLink ? "" : " -D__FAST_RELAXED_MATH__=1"));
    options.options.insert(options.options.begin(), rest.options.begin(), rest.options.end());
  }
  return dropped;
}

} // namespace clmend
