#include "support/encoding.h"

namespace clmend {
namespace {

constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";

bool hasUtf16Mark(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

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

/// Takes one character off the front of `text`.
char32_t takePoint(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const size_t tail = lead >= 0xF5 ? 0 : lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC2 ? 1 : 0;
  char32_t point = lead & (0x3F >> tail);
  size_t length = 1;
  for (; length <= tail && length < text.size() && (text[length] & 0xC0) == 0x80; ++length)
    point = point << 6 | (text[length] & 0x3F);
  const bool isSequence = tail > 0 && length > tail;
  text.remove_prefix(isSequence ? length : 1);
  return isSequence ? point : lead;
}

} // namespace

Encoding encodingOf(std::string_view bytes) {
  if (hasUtf16Mark(bytes))
    return bytes[0] == '\xFF' ? Encoding::Utf16Little : Encoding::Utf16Big;
  // Without a mark it shows in the first two characters, which in code are ASCII.
  if (bytes.size() < 4 || !bytes[0] == !bytes[1] || !bytes[0] != !bytes[2] ||
      !bytes[1] != !bytes[3])
    return Encoding::Bytes;
  return bytes[0] ? Encoding::Utf16Little : Encoding::Utf16Big;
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
  for (size_t at = hasUtf16Mark(bytes) ? 2 : 0; at + 1 < bytes.size(); at += 2) {
    char32_t point = unitAt(at);
    if (point >> 10 == 0x36 && at + 3 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
      at += 2;
      point = 0x10000 + ((point & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
    }
    appendUtf8(text, point);
  }
  return text;
}

std::string plainText(std::string_view bytes) {
  return bytes.starts_with(utf8Mark) ? std::string(bytes.substr(utf8Mark.size()))
                                     : decodeText(bytes);
}

std::string encodedLike(std::string_view model, std::string_view text) {
  const Encoding encoding = encodingOf(model);
  if (encoding == Encoding::Bytes)
    return std::string(model.starts_with(utf8Mark) ? utf8Mark : "").append(text);
  std::string bytes;
  const auto appendUnit = [&](char32_t unit) {
    for (const int shift : {0, 8})
      bytes += static_cast<char>(unit >> (encoding == Encoding::Utf16Big ? 8 - shift : shift));
  };
  if (hasUtf16Mark(model))
    appendUnit(0xFEFF);
  while (!text.empty()) {
    const char32_t point = takePoint(text);
    if (point >= 0x10000)
      appendUnit(0xD800 | (point - 0x10000) >> 10);
    appendUnit(point >= 0x10000 ? 0xDC00 | (point & 0x3FF) : point);
  }
  return bytes;
}

std::string asUtf8(std::string_view text) {
  std::string converted;
  while (!text.empty())
    appendUtf8(converted, takePoint(text));
  return converted;
}

} // namespace clmend
