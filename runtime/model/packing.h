#pragma once

#include "support/error.h"

#include <nlohmann/json.hpp>

// Records are packed as CBOR, whose strings, unlike JSON's, may hold any bytes.
namespace clmend {

inline std::string pack(const nlohmann::json& record) {
  std::string bytes;
  nlohmann::json::to_cbor(record, bytes);
  return bytes;
}

/// Returns `read(record)`. Throws Error, naming `what`, if the bytes or the record are malformed.
template <typename Reader>
auto unpack(std::string_view bytes, const char* what, Reader read) {
  try {
    return read(nlohmann::json::from_cbor(bytes));
  } catch (const nlohmann::json::exception&) {
    throw Error(std::string(what) + " is missing or damaged");
  }
}

} // namespace clmend
