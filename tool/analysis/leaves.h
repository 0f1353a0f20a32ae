#pragma once

#include "frontend/tree.h"

namespace clmend {

/// The values of an initialiser, each with the path to its place.
class Leaves {
public:
  Leaves(clang::ASTContext& context, const std::string& name, const clang::Expr* initialiser);

  /// In the order of their places. A range designator puts one value in several.
  std::vector<std::pair<std::string, const clang::Expr*>> values;
  /// The pointers that it leaves out. See the quirk nonzero-null-pointers.
  std::vector<std::string> nulls;
  bool hasGaps = false;
  /// A range designator whose value has side effects, which Clang cannot compile.
  bool hasRange = false;
  bool hasString = false;
  /// Some array within it is given only constants.
  bool hasConstantArray = false;

private:
  void collectNulls(const std::string& path, clang::QualType type, uint64_t firstElement = 0);
  void collect(const std::string& path, const clang::Expr* value);

  clang::ASTContext& context_;
};

} // namespace clmend
