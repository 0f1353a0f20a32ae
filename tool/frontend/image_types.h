#pragma once

#include "model/image_kind.h"

#include <clang/AST/Type.h>
#include <optional>

namespace clmend {

/// Whether `word` is one of the keywords image1d_t to image3d_t.
bool isImageTypeName(std::string_view word);

/// The shape of such a keyword; nothing for other words, and for multisampled images.
std::optional<Shape> shapeNamed(std::string_view word);

/// Nothing for other types, and for multisampled images.
std::optional<ImageKind> imageKindOf(clang::QualType type);

} // namespace clmend
