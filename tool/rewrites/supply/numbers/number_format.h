#pragma once

#include "frontend/types.h"
#include "model/features.h"

namespace clmend {

/// A floating-point type that can be emulated on the unsigned integer of its size.
struct NumberFormat {
  std::string_view feature;
  clang::BuiltinType::Kind kind;
  std::string name;
  std::string bits;
  /// The prefixes of its builtins in the library, of its arithmetic there, and of its limits.
  std::string builtins;
  std::string core;
  std::string limits;

  /// For a scalar or a vector.
  bool is(clang::QualType type) const { return elementOf(type)->isSpecificBuiltinType(kind); }
  /// Also past pointers and arrays.
  bool isWithin(clang::QualType type) const { return is(innermostOf(type)); }
  /// A numeric type as it is spelled once this format is emulated.
  std::string spell(clang::QualType type) const {
    return (is(type) ? "clmend_" : "") + spellType(type);
  }
};

inline const NumberFormat binary16 = {feature::fp16,  clang::BuiltinType::Half, "half", "ushort",
                                      "clmend_fp16_", "clmend_soft16_",         "HALF_"};
inline const NumberFormat binary64 = {feature::fp64,  clang::BuiltinType::Double, "double", "ulong",
                                      "clmend_fp64_", "clmend_soft64_",           "DBL_"};

} // namespace clmend
