#pragma once

#include "frontend/tree.h"

namespace clmend {

/// A builtin function that a target may lack: a row of builtins.def.
struct Builtin {
  /// Which of the function's overloads are meant, by the first argument.
  enum class Operand : std::uint8_t {
    Any,
    Bytes,
    /// A char, a short or any vector.
    Narrow,
    WidePointer
  };

  /// A `*` makes it a pattern over the functions that Clang knows.
  std::string_view name;
  /// It needs either a feature or a version of OpenCL C.
  std::string_view feature = {};
  /// The optional part of that feature to which it belongs.
  std::string_view part = {};
  int since = 0;
  Operand operand = Operand::Any;
  /// What supplies it, if that is not the device library's clmend_NAME.
  std::string_view replacement = {};
};

/// The row for a builtin whose first argument has this type; null if there is none. Without a type,
/// only rows for all overloads are found.
const Builtin* findBuiltin(std::string_view name, clang::QualType operand = {});

/// Null for a call of anything else.
const Builtin* builtinOfCall(const Tree& tree, const clang::CallExpr* call);

/// The feature that a call of a builtin needs; "" if none.
std::string_view featureOfCall(const Tree& tree, const clang::CallExpr* call);

/// Whether the type points to a number of more than 32 bits, or to what starts with one.
bool isWidePointer(clang::QualType type);

} // namespace clmend
