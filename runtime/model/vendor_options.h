#pragma once

#include <string_view>

namespace clmend {

/// Whether `flag` is a known option of one vendor's compiler that only tunes or reports.
bool isVendorOption(std::string_view flag);

/// The extension that promises such an option; "" if none does.
std::string_view extensionOfOption(std::string_view flag);

} // namespace clmend
