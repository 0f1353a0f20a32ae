#pragma once

#include "support/error.h"

#include <nlohmann/json.hpp>

// Records are packed as CBOR, whose strings, unlike JSON's, may hold any bytes.
namespace clmend {

std::string pack(const nlohmann::json& record);

/// Throws the library's exception for what `pack` cannot have written.
nlohmann::json parsePacked(std::string_view bytes);

/// Returns `read(record)`. Throws Error, naming `what`, if the bytes or the record are malformed.
template <typename Reader>
auto unpack(std::string_view bytes, std::string_view what, Reader read) {
  try {
    return read(parsePacked(bytes));
  } catch (const nlohmann::json::exception&) {
    throw Error(std::string(what) + " is missing or damaged");
  }
}

/// A format that users store: the line "MAGIC VERSION DIGEST", then a packed record.
struct StoredFormat {
  std::string_view magic;
  /// The one that is written. Older ones are read too, so a reader must do without newer fields.
  size_t version;
  /// For messages: "the bundle".
  std::string_view what;

  bool marks(std::string_view bytes) const { return bytes.starts_with(std::string(magic) + " "); }
  std::string seal(const nlohmann::json& record) const;

  /// Returns `read(record)`. Throws Error if the bytes are damaged or too new.
  template <typename Reader>
  auto open(std::string_view bytes, Reader read) const {
    return unpack(checkedBody(bytes), what, read);
  }

  std::string_view checkedBody(std::string_view bytes) const;
};

} // namespace clmend
