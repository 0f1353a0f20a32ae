#include "programs/envelope.h"

#include "model/packing.h"

namespace clmend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, source, options, headers, binary)

namespace {

constexpr std::string_view magic = "clmend-binary ";
constexpr std::string_view formatVersion = "1 ";

std::string headerFor(std::string_view body) {
  return std::string(magic).append(formatVersion) + digest(body) + "\n";
}

Envelope readEnvelope(const nlohmann::json& json) {
  Envelope envelope{json.at("binary"), {}};
  Recipe& recipe = envelope.recipe;
  recipe.units = json.at("units");
  recipe.manifest = Manifest::find(json.at("manifest").get<std::string>()).value_or(Manifest());
  if (json.contains("link_options"))
    recipe.linkOptions = json["link_options"].get<std::string>();
  if (json.contains("driver_shapes"))
    recipe.form = Form{json["driver_shapes"].get<unsigned>(), json.at("driver_samplers")};
  return envelope;
}

} // namespace

std::string Envelope::seal() const {
  nlohmann::json json = {
      {"binary", binary}, {"units", recipe.units}, {"manifest", recipe.manifest.comment()}};
  if (recipe.linkOptions)
    json["link_options"] = *recipe.linkOptions;
  if (recipe.form) {
    json["driver_shapes"] = recipe.form->driverShapes.to_ulong();
    json["driver_samplers"] = recipe.form->driverSamplers;
  }
  const std::string body = pack(json);
  return headerFor(body) + body;
}

std::optional<Envelope> Envelope::open(std::string_view bytes) {
  if (!bytes.starts_with(magic))
    return std::nullopt;
  if (!bytes.substr(magic.size()).starts_with(formatVersion))
    throw Error("the program binary needs a newer clmend");
  const std::string_view body = bytes.substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(headerFor(body)))
    throw Error("the program binary is damaged");
  return unpack(body, "the program binary", readEnvelope);
}

} // namespace clmend
