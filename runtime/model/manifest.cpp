#include "model/manifest.h"

#include "model/json_text.h"

namespace clmend {
namespace {

using Json = nlohmann::ordered_json;
using Role = Manifest::Argument::Role;

constexpr std::string_view opening = "/* clmend-manifest ";
constexpr std::string_view closing = "*/";
constexpr int manifestFormat = 1;
constexpr unsigned mostArguments = 65536;

std::string kindText(ImageKind kind) { return nameOf(kind.access) + " " + nameOf(kind.shape); }

ImageKind parseKind(const std::string& text) {
  for (size_t shape = 0; shape < shapeNames.size(); ++shape)
    for (size_t access = 0; access < accessNames.size(); ++access)
      if (const ImageKind kind{static_cast<Shape>(shape), static_cast<Access>(access)};
          kindText(kind) == text)
        return kind;
  throw Error("the source's clmend manifest has an unknown image type '" + text + "'");
}

Json toJson(const Manifest::Argument& argument) {
  const std::string form = argument.role == Role::Image ? kindText(argument.kind) : "sampler";
  return {argument.index, argument.name, argument.typeName, form};
}

Manifest::Kernel readKernel(const Json& json) {
  Manifest::Kernel kernel{json.at("arity"), {}};
  if (kernel.arity > mostArguments)
    throw Error("the source's clmend manifest has a kernel with too many arguments");
  for (const Json& entry : json.at("lowered")) {
    Manifest::Argument argument{entry.at(0), entry.at(1), entry.at(2), Role::Image, {}};
    if (entry.at(3) == "sampler")
      argument.role = Role::Sampler;
    else
      argument.kind = parseKind(entry.at(3));
    const bool inOrder = kernel.lowered.empty() || kernel.lowered.back().index < argument.index;
    if (!inOrder || argument.index >= kernel.arity)
      throw Error("the source's clmend manifest has a bad index for '" + argument.name + "'");
    kernel.lowered.push_back(std::move(argument));
  }
  return kernel;
}

Manifest readManifest(const Json& json) {
  if (json.at("format") != manifestFormat)
    throw Error("the source's clmend manifest has format " + json.at("format").dump() +
                ", which needs a newer clmend");
  Manifest manifest;
  for (const auto& kernel : json.at("kernels").items())
    manifest.kernels[kernel.key()] = readKernel(kernel.value());
  for (const Json& kind : json.at("images"))
    manifest.imageKinds.insert(parseKind(kind));
  manifest.keepsDriverImages = json.at("driver_images");
  manifest.hasState = json.at("state");
  return manifest;
}

} // namespace

void Manifest::merge(const Manifest& other) {
  kernels.insert(other.kernels.begin(), other.kernels.end());
  imageKinds.insert(other.imageKinds.begin(), other.imageKinds.end());
  keepsDriverImages |= other.keepsDriverImages;
  hasState |= other.hasState;
}

std::string Manifest::comment() const {
  Json json = {{"format", manifestFormat},
               {"images", Json::array()},
               {"driver_images", keepsDriverImages},
               {"state", hasState},
               {"kernels", Json::object()}};
  for (const ImageKind kind : imageKinds)
    json["images"].push_back(kindText(kind));
  for (const auto& [name, kernel] : kernels) {
    Json& entry = json["kernels"][name] = {{"arity", kernel.arity}, {"lowered", Json::array()}};
    for (const Argument& argument : kernel.lowered)
      entry["lowered"].push_back(toJson(argument));
  }
  return std::string(opening) + json.dump(-1, ' ', true) + " " + std::string(closing) + "\n";
}

std::optional<Manifest> Manifest::find(std::string_view source) {
  std::optional<Manifest> found;
  for (size_t at = 0; (at = source.find(opening, at)) != std::string_view::npos;) {
    at += opening.size();
    try {
      const Manifest manifest =
          readManifest(parseJson(source.substr(at, source.find(closing, at) - at)));
      (found ? *found : found.emplace()).merge(manifest);
    } catch (const Json::exception& error) {
      throw Error(std::string("the source's clmend manifest is damaged: ") + error.what());
    }
  }
  return found;
}

} // namespace clmend
