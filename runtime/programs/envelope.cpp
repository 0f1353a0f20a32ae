#include "programs/envelope.h"

#include "model/job_packing.h"
#include "support/cache.h"

namespace clmend {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, source, options, headers, binary)

namespace {

constexpr StoredFormat format{"clmend-binary", 2, "the program binary"};

nlohmann::json jsonOfOrigin(const Origin& origin) {
  nlohmann::json json = {{"units", origin.units},
                         {"dependencies", origin.dependencies},
                         {"kernels", origin.kernels},
                         {"hollow", origin.hollowKernels}};
  if (origin.linkOptions)
    json["link_options"] = *origin.linkOptions;
  return json;
}

Origin readOrigin(const nlohmann::json& json) {
  Origin origin{
      json.at("units"), {}, json.at("dependencies"), json.at("kernels"), json.at("hollow")};
  if (json.contains("link_options"))
    origin.linkOptions = json["link_options"].get<std::string>();
  return origin;
}

std::string keyOfBinary(std::string_view binary) {
  return "origin|" CLMEND_VERSION "|" + digest(binary);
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
  if (json.contains("origin"))
    recipe.origin = readOrigin(json["origin"]);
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
  json["origin"] = jsonOfOrigin(recipe.origin);
  return format.seal(json);
}

std::optional<Envelope> Envelope::open(std::string_view bytes) {
  return format.marks(bytes) ? std::optional(format.open(bytes, readEnvelope)) : std::nullopt;
}

void rememberOrigin(std::string_view binary, const Origin& origin) {
  if (!binary.empty() && !origin.units.empty())
    Cache::ofUser().store(keyOfBinary(binary), pack(jsonOfOrigin(origin)));
}

Origin recallOrigin(std::string_view binary) {
  try {
    const std::optional<std::string> entry = Cache::ofUser().load(keyOfBinary(binary));
    return entry ? unpack(*entry, "the cache entry", readOrigin) : Origin();
  } catch (const Error&) {
    return {};
  }
}

} // namespace clmend
