#pragma once

#include <string>
#include <string_view>

namespace clmend {

/// How a text file was saved. Everything but UTF-16 is handled as bytes.
enum class Encoding { Bytes, Utf16Little, Utf16Big };

Encoding encodingOf(std::string_view bytes);

/// UTF-16 as UTF-8 without its byte order mark; other text as it is.
std::string decodeText(std::string_view bytes);

/// The same, but without UTF-8's byte order mark as well.
std::string plainText(std::string_view bytes);

/// The reverse of plainText: `text`, saved as `model` was.
std::string encodedLike(std::string_view model, std::string_view text);

/// `text` with each byte that is no part of a UTF-8 character read as Latin-1.
std::string asUtf8(std::string_view text);

} // namespace clmend
