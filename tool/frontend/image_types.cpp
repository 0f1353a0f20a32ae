#include "frontend/image_types.h"

namespace clmend {

bool isImageTypeName(std::string_view word) {
  return word.starts_with("image") && word.ends_with("_t") &&
         llvm::is_contained<std::string_view>(
             {
#define GENERIC_IMAGE_TYPE(name, id) #name "_t",
#include <clang/Basic/OpenCLImageTypes.def>
             },
             word);
}

std::optional<Shape> shapeNamed(std::string_view word) {
  if (!isImageTypeName(word))
    return std::nullopt;
  word.remove_prefix(std::string_view("image").size());
  word.remove_suffix(std::string_view("_t").size());
  const auto* name = llvm::find(shapeNames, word);
  return name == shapeNames.end() ? std::nullopt
                                  : std::optional(static_cast<Shape>(name - shapeNames.begin()));
}

std::optional<ImageKind> imageKindOf(clang::QualType type) {
  const auto* builtin = type->getAs<clang::BuiltinType>();
  const auto make = [](std::string_view word, std::string_view access) -> std::optional<ImageKind> {
    const std::optional<Shape> shape = shapeNamed(word);
    if (!shape)
      return std::nullopt;
    return ImageKind{*shape,
                     static_cast<Access>(llvm::find(accessNames, access) - accessNames.begin())};
  };
  switch (builtin ? builtin->getKind() : clang::BuiltinType::Void) {
#define IMAGE_TYPE(name, id, singleton, access, suffix)                                            \
  case clang::BuiltinType::id:                                                                     \
    return make(#name "_t", #access);
#include <clang/Basic/OpenCLImageTypes.def>
  default:
    return std::nullopt;
  }
}

} // namespace clmend
