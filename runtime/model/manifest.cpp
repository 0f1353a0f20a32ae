#include "model/manifest.h"

#include "model/json_text.h"

#include <algorithm>

namespace clmend {
namespace {

using Json = nlohmann::ordered_json;
using Role = Manifest::Argument::Role;
using Hidden = Manifest::HiddenArgument;

constexpr std::string_view opening = "/* clmend-manifest ";
constexpr std::string_view closing = "*/";
constexpr int manifestFormat = 2;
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

struct HiddenKind {
  std::string_view name;
  /// What the argument that it belongs to must be; nothing for one that is not lowered.
  std::optional<Role> role;
};

/// In the order of Hidden::Kind.
constexpr HiddenKind hiddenKinds[] = {{"image_layout", Role::Image},
                                      {"image_pixels", Role::Image},
                                      {"sampler_word", Role::Sampler},
                                      {"local_size", {}}};

Json toJson(const Hidden& hidden) {
  return {{"kind", hiddenKinds[static_cast<size_t>(hidden.kind)].name},
          {"of", hidden.of},
          {"driver_form", hidden.needsDriverForm}};
}

Hidden readHidden(const Json& json, const Manifest::Kernel& kernel) {
  const std::string name = json.at("kind");
  const auto* kind = std::ranges::find(hiddenKinds, name, &HiddenKind::name);
  if (kind == std::end(hiddenKinds))
    throw Error("the source's clmend manifest has a hidden argument of the kind '" + name +
                "', which needs a newer clmend");
  const Hidden hidden{static_cast<Hidden::Kind>(kind - hiddenKinds), json.at("of"),
                      json.at("driver_form")};
  if (const Manifest::Argument* owner = kernel.loweredAt(hidden.of);
      hidden.of >= kernel.arity ||
      (owner ? owner->role != kind->role : kind->role || hidden.needsDriverForm))
    throw Error("the source's clmend manifest has a bad index for a hidden '" + name + "'");
  return hidden;
}

/// Format 1 did not list them, for they followed from the lowered arguments.
std::vector<Hidden> hiddenOfFormat1(const Manifest::Kernel& kernel) {
  std::vector<Hidden> hidden;
  for (const Manifest::Argument& argument : kernel.lowered) {
    const bool isImage = argument.role == Role::Image;
    if (isImage)
      hidden.push_back({Hidden::Kind::ImageLayout, argument.index, false});
    hidden.push_back(
        {isImage ? Hidden::Kind::ImagePixels : Hidden::Kind::SamplerWord, argument.index, true});
  }
  return hidden;
}

Manifest::Kernel readKernel(const Json& json, int format) {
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
  if (format == 1)
    kernel.hidden = hiddenOfFormat1(kernel);
  else
    for (const Json& entry : json.at("hidden"))
      kernel.hidden.push_back(readHidden(entry, kernel));
  return kernel;
}

Manifest readManifest(const Json& json) {
  const Json& format = json.at("format");
  if (!format.is_number_unsigned() || format == 0)
    throw Error("the source's clmend manifest is damaged: " + format.dump() + " is no format");
  if (format.get<std::uint64_t>() > manifestFormat)
    throw Error("the source's clmend manifest has format " + format.dump() +
                ", which needs a newer clmend");
  Manifest manifest;
  for (const auto& kernel : json.at("kernels").items())
    manifest.kernels[kernel.key()] = readKernel(kernel.value(), format);
  for (const Json& kind : json.at("images"))
    manifest.imageKinds.insert(parseKind(kind));
  manifest.keepsDriverImages = json.at("driver_images");
  manifest.hasState = json.at("state");
  return manifest;
}

} // namespace

const Manifest::Argument* Manifest::Kernel::loweredAt(unsigned index) const {
  const auto found = std::ranges::lower_bound(lowered, index, {}, &Argument::index);
  return found != lowered.end() && found->index == index ? &*found : nullptr;
}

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
    Json& entry = json["kernels"][name] = {
        {"arity", kernel.arity}, {"lowered", Json::array()}, {"hidden", Json::array()}};
    for (const Argument& argument : kernel.lowered)
      entry["lowered"].push_back(toJson(argument));
    for (const HiddenArgument& hidden : kernel.hidden)
      entry["hidden"].push_back(toJson(hidden));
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
