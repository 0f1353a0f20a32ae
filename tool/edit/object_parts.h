#pragma once

#include "edit/editor.h"

// A struct, a union or an array in pieces, where the whole cannot be handled at once.
namespace clmend {

struct Members {
  /// The path to each scalar, vector and pointer.
  std::vector<std::string> paths;
  /// A braced list that reads them all.
  std::string initialiser;
};

/// A union stands for a member that fills it. Nothing if one has no such member, if one is a
/// `half`, or if there are more than `most` in all.
std::optional<Members> membersOf(const clang::ASTContext& context, const std::string& path,
                                 clang::QualType type, size_t most);

/// The member of `family`, in kernels/memory/objects.cl, that takes an object of this type.
std::string inChunks(Editor& editor, std::string_view family, clang::QualType type);

/// Pieces are right only for the macros that the type's declarations were made with.
void freezeLayout(Editor& editor, clang::QualType whole);

} // namespace clmend
