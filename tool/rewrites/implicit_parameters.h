#pragma once

#include "edit/editor.h"

namespace clmend {

/// Adds parameters that the source does not have: to helpers along the call graph, and to kernels
/// as hidden arguments, which it lists in the manifest.
///
/// A helper that another unit could call never changes under that unit. It becomes static, and a
/// link that needs it is refused; where no link will be seen, a library is refused at once.
class ImplicitParameters {
public:
  /// Something that only a kernel can declare, such as local memory.
  struct Resource {
    /// For messages: "local memory".
    std::string description;
    /// A statement for the top of a kernel.
    std::function<std::string(const clang::FunctionDecl* kernel)> declaration;
    /// How a kernel passes it.
    std::string argument;
    /// How a helper receives it, and passes it on.
    std::string parameter;
    std::string name;
  };

  explicit ImplicitParameters(Editor& editor) : editor_(editor) {}

  /// Makes the resource available in `users`, which may be kernels or helpers. Each kernel that
  /// reaches them declares it, and it is passed down every call on the way. A function that has it
  /// from an earlier rewrite keeps that. Returns the names of the functions on the way.
  NameSet provide(const Resource& resource, const std::vector<const clang::FunctionDecl*>& users);

  /// Puts a statement at the top of the function's body.
  void declareIn(const clang::FunctionDecl* function, const std::string& declaration);

  /// Ends one declaration of a kernel with `text`, which has its own commas, and declares `hidden`.
  /// Returns the kernel's entry in the manifest, or null for a prototype.
  Manifest::Kernel* hide(const clang::FunctionDecl* kernel, const std::string& text,
                         const std::vector<Manifest::HiddenArgument>& hidden);
  /// Ends a call of such a kernel, from another kernel, likewise. `description` is for the error if
  /// another unit defines it.
  void passHidden(const clang::CallExpr* call, const std::string& text,
                  const std::string& description);

  /// Records the edits.
  void apply();

private:
  void keepFromOtherUnits(const clang::FunctionDecl* helper, const Resource& resource);

  Editor& editor_;
  /// By the parenthesis or the brace that they are added to.
  std::map<size_t, std::vector<std::string>> items_;
  std::map<size_t, std::string> declarations_;
  llvm::DenseSet<const clang::FunctionDecl*> kept_;
};

} // namespace clmend
