#include "support/encoding.h"

namespace clmend {
namespace {

void appendUtf8(std::string& text, char32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  const int tail = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xFF80 >> tail) | (point >> (6 * tail)));
  for (int shift = 6 * (tail - 1); shift >= 0; shift -= 6)
    text += static_cast<char>(0x80 | ((point >> shift) & 0x3F));
}

} // namespace

Encoding encodingOf(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE"))
    return Encoding::Utf16Little;
  return bytes.starts_with("\xFE\xFF") ? Encoding::Utf16Big : Encoding::Bytes;
}

std::string decodeText(std::string_view bytes) {
  const Encoding encoding = encodingOf(bytes);
  if (encoding == Encoding::Bytes)
    return std::string(bytes);
  const size_t high = encoding == Encoding::Utf16Big ? 0 : 1;
  const auto unitAt = [&](size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + high]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string text;
  for (size_t at = 2; at + 1 < bytes.size(); at += 2) {
    char32_t point = unitAt(at);
    if (point >> 10 == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
    }
    appendUtf8(text, point);
  }
  return text;
}

} // namespace clmend
