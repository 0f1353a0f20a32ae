#pragma once

#include "programs/recipe.h"

namespace clmend {

/// The binary of a program that needs the runtime: the driver's, and the recipe for its variants.
struct Envelope {
  std::string binary;
  Recipe recipe;

  std::string seal() const;

  /// Nothing for a plain binary. Throws Error for an envelope that is damaged or too new.
  static std::optional<Envelope> open(std::string_view bytes);
};

/// Any other binary stays the driver's own, and its origin is kept in the cache.
void rememberOrigin(std::string_view binary, const Origin& origin);
/// Empty if it is not there.
Origin recallOrigin(std::string_view binary);

} // namespace clmend
