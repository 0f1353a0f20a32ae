#include "model/json_text.h"

#include "support/encoding.h"

namespace clmend {

using Json = nlohmann::ordered_json;

Json parseJson(std::string_view text) {
  // Copying a value recurses, and this may run on a host's stack.
  constexpr int deepestNesting = 32;
  const auto vet = [](int depth, Json::parse_event_t, Json& value) {
    if (depth > deepestNesting)
      throw Error("the JSON is nested more than " + std::to_string(deepestNesting) + " deep");
    // No field is a fraction, and the library would convert one that no integer can hold.
    if (value.is_number_float())
      value = value.dump();
    return true;
  };
  return Json::parse(asUtf8(decodeText(text)), vet, true, /*ignore_comments=*/true);
}

std::string printJson(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace clmend
