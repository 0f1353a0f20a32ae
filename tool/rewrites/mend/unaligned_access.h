#pragma once

#include "analysis/pointer_alignment.h"
#include "edit/functions.h"

// What the two halves of align-vector-access share.
namespace clmend {

class UnalignedAccess {
public:
  /// One kind of unaligned object, in the terms of kernels/memory/unaligned.cl.
  struct Kind {
    Placeholders values;
    /// For a struct of the user's, the function that the library's code must stand in front of.
    std::optional<Span> place;
    std::uint64_t partSize;
  };

  explicit UnalignedAccess(Editor& editor);

  const PointerAlignment& alignment() const { return alignment_; }

  /// Whether the target can crash on an object of `type`, or get it wrong, at a multiple of `known`
  /// that its compiler takes for a multiple of `assumed`.
  bool mayGoWrong(clang::QualType type, std::uint64_t known, std::uint64_t assumed) const;

  /// Whether code in front of the function can name the type.
  static bool hasOuterName(clang::QualType type);

  void explain(const clang::Expr* access, clang::QualType type, std::uint64_t known);
  /// `type` must have an outer name.
  Kind kindOf(const clang::Expr* access, clang::QualType type, std::uint64_t known);
  std::string instantiate(std::string_view family, const Kind& kind);

private:
  std::string aliasOf(const std::string& record, const clang::FunctionDecl* function);

  Editor& editor_;
  const clang::ASTContext& context_;
  PointerAlignment alignment_;
  NameMaker names_;
  std::map<std::string, std::string> aliases_;
};

/// Makes a builtin safe that reads or writes through a pointer.
void alignBuiltinCall(Editor& editor, UnalignedAccess& access, const clang::CallExpr* call);

} // namespace clmend
