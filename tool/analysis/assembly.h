#pragma once

#include <string_view>

namespace clmend {

/// The feature that the text of an `asm` statement needs: that of the machine whose instructions it
/// holds, or inline_assembly if they do not tell.
std::string_view featureOfAssembly(std::string_view text);

} // namespace clmend
