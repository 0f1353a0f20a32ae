#pragma once

#include "programs/recipe.h"

namespace clmend {

/// The binary of a program with images: the driver's, and the recipe for its variants.
struct Envelope {
  std::string binary;
  Recipe recipe;

  std::string seal() const;

  /// Nothing for a plain binary. Throws Error for an envelope that is damaged or too new.
  static std::optional<Envelope> open(std::string_view bytes);
};

} // namespace clmend
