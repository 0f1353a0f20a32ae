#include "model/packing.h"

#include "support/text.h"

namespace clmend {
namespace {

std::string openingOf(const StoredFormat& format) {
  return std::string(format.magic) + " " + std::to_string(format.version) + " ";
}

} // namespace

std::string pack(const nlohmann::json& record) {
  std::string bytes;
  nlohmann::json::to_cbor(record, bytes);
  return bytes;
}

nlohmann::json parsePacked(std::string_view bytes) { return nlohmann::json::from_cbor(bytes); }

std::string StoredFormat::seal(const nlohmann::json& record) const {
  const std::string body = pack(record);
  return openingOf(*this) + digest(body) + "\n" + body;
}

std::string_view StoredFormat::checkedBody(std::string_view bytes) const {
  if (!marks(bytes))
    throw Error(std::string(what) + " was not made by clmend");
  if (!bytes.starts_with(openingOf(*this)))
    throw Error(std::string(what) + " needs a newer clmend");
  const std::string_view body = bytes.substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(openingOf(*this) + digest(body) + "\n"))
    throw Error(std::string(what) + " is damaged");
  return body;
}

} // namespace clmend
