#include "programs/envelope.h"

#include "model/packing.h"

namespace clmend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, source, options, headers, binary)

namespace {

constexpr StoredFormat format{"clmend-binary", 1, "the program binary"};

Envelope readEnvelope(const nlohmann::json& json) {
  Envelope envelope{json.at("binary"), {}};
  Recipe& recipe = envelope.recipe;
  recipe.units = json.at("units");
  recipe.manifest = Manifest::find(json.at("manifest").get<std::string>()).value_or(Manifest());
  if (json.contains("link_options"))
    recipe.linkOptions = json["link_options"].get<std::string>();
  if (json.contains("driver_shapes"))
    recipe.form = Form{json["driver_shapes"].get<unsigned>(), json.at("driver_samplers")};
  recipe.divisibleKernels = json.value("divisible", NameSet());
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
  if (!recipe.divisibleKernels.empty())
    json["divisible"] = recipe.divisibleKernels;
  return format.seal(json);
}

std::optional<Envelope> Envelope::open(std::string_view bytes) {
  return format.marks(bytes) ? std::optional(format.open(bytes, readEnvelope)) : std::nullopt;
}

} // namespace clmend
