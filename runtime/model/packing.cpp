#include "model/packing.h"

#include "support/text.h"

namespace clmend {
namespace {

std::string headerOf(const StoredFormat& format, size_t version, std::string_view body) {
  return std::string(format.magic) + " " + std::to_string(version) + " " + digest(body) + "\n";
}

/// Takes one item off the front of `bytes`, if it has only the forms that `pack` writes. The
/// library recurses as deep as its input says, and this may run on a host's stack.
bool skipItem(std::string_view& bytes, int depthLeft) {
  enum Major : std::uint8_t { Bytes = 2, Text, List, Map, Tag, Simple };
  if (bytes.empty() || depthLeft == 0)
    return false;
  const auto major = static_cast<unsigned char>(bytes[0]) >> 5;
  const unsigned minor = bytes[0] & 31;
  const size_t width = minor < 24 ? 0 : size_t{1} << (minor - 24);
  const bool isFloat = major == Simple && width > 0;
  if (width > 8 || width >= bytes.size() || major == Bytes || major == Tag || isFloat)
    return false;
  std::uint64_t count = width == 0 ? minor : 0;
  for (const char byte : bytes.substr(1, width))
    count = count << 8 | static_cast<unsigned char>(byte);
  bytes.remove_prefix(1 + width);
  if (major < Text || major > Map)
    return true;
  if (count > bytes.size())
    return false;
  if (major == Text)
    bytes.remove_prefix(count);
  for (count *= major - Text; count > 0; --count)
    if (!skipItem(bytes, depthLeft - 1))
      return false;
  return true;
}

} // namespace

std::string pack(const nlohmann::json& record) {
  std::string bytes;
  nlohmann::json::to_cbor(record, bytes);
  return bytes;
}

nlohmann::json parsePacked(std::string_view bytes) {
  std::string_view rest = bytes;
  return nlohmann::json::from_cbor(skipItem(rest, 16) ? bytes : std::string_view());
}

std::string StoredFormat::seal(const nlohmann::json& record) const {
  const std::string body = pack(record);
  return headerOf(*this, version, body) + body;
}

std::string_view StoredFormat::checkedBody(std::string_view bytes) const {
  if (!marks(bytes))
    throw Error(std::string(what) + " was not made by clmend");
  const std::string_view rest = bytes.substr(magic.size() + 1);
  const size_t found = parseNumber(rest.substr(0, rest.find(' '))).value_or(0);
  if (found > version)
    throw Error(std::string(what) + " needs a newer clmend");
  const std::string_view body = bytes.substr(bytes.find('\n') + 1);
  if (found == 0 || !bytes.starts_with(headerOf(*this, found, body)))
    throw Error(std::string(what) + " is damaged");
  return body;
}

} // namespace clmend
