#include "model/relaxed_math.h"

namespace clmend {
namespace {

constexpr std::string_view relaxedMath = "-cl-fast-relaxed-math";
constexpr std::string_view finiteMath = "-cl-finite-math-only";

} // namespace

std::vector<std::string> dropFiniteMath(BuildOptions& options, bool isLink) {
  const bool isRelaxed = options.has(relaxedMath);
  std::vector<std::string> dropped;
  std::erase_if(options.options, [&](const BuildOptions::Option& option) {
    const bool promises = option.flag == relaxedMath || option.flag == finiteMath;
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

bool isLinkersLicence(std::string_view flag) {
  return flag == "-cl-denorms-are-zero" || flag == "-cl-no-signed-zeros" ||
         flag == relaxedButForFiniteness || flag == finiteMath || flag == relaxedMath;
}

} // namespace clmend
