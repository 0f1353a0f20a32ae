// Relaxed math lets a compiler assume that no value is NaN or infinite. Some never use that, and
// programs that were tested on those count on both.
#include "model/relaxed_math.h"
#include "rewrites/registry.h"

namespace clmend {

void keepNans(OptionEditor& editor) {
  for (const std::string& flag : dropFiniteMath(editor.options, false))
    editor.warnings.push_back("the build option '" + flag + "' loses NaN and infinity, and must " +
                              (contains(flag, "relaxed")
                                   ? "become " + std::string(relaxedButForFiniteness)
                                   : "be left out"));
}

} // namespace clmend
