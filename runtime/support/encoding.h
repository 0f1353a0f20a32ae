#pragma once

#include <string>
#include <string_view>

namespace clmend {

/// How a text file was saved. Everything but UTF-16 is handled as bytes.
enum class Encoding { Bytes, Utf16Little, Utf16Big };

Encoding encodingOf(std::string_view bytes);

/// UTF-16 as UTF-8 without its byte order mark; other text as it is.
std::string decodeText(std::string_view bytes);

} // namespace clmend
