#pragma once

#include "support/error.h"

#include <nlohmann/json.hpp>

namespace clmend {

/// JSON that people may have edited: comments are allowed, and so is Latin-1.
nlohmann::ordered_json parseJson(std::string_view text);

/// Returns `read(json)`. Throws Error, starting with `origin`, if either step fails.
template <typename Reader>
auto readJson(std::string_view text, const std::string& origin, Reader read) {
  try {
    return read(parseJson(text));
  } catch (const nlohmann::json::exception& error) {
    const std::string message = error.what();
    throw Error(origin + ": " + message.substr(message.find("] ") + 2));
  } catch (const Error& error) {
    throw Error(origin + ": " + error.what());
  }
}

/// Indented, with a final line break. Bytes that are no UTF-8 become U+FFFD.
std::string printJson(const nlohmann::ordered_json& json);

} // namespace clmend
