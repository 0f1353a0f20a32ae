#pragma once

#include "frontend/tree.h"

// A pointer in memory that is also seen under another type can change behind an analysis's back.
namespace clmend {

/// A pointer, or an array of them, within some type.
struct HeldPointer {
  /// Null if the type is no struct or union.
  const clang::FieldDecl* field;
  clang::QualType type;
  /// In bytes.
  std::uint64_t offset;
};

std::vector<HeldPointer> pointersHeldBy(const clang::ASTContext& context, clang::QualType type);

/// For a cast that shows memory under another type: what its operand and its result point to. An
/// integer points to void.
std::optional<std::pair<clang::QualType, clang::QualType>> viewsOf(const clang::ASTContext& context,
                                                                   const clang::CastExpr* cast);

} // namespace clmend
