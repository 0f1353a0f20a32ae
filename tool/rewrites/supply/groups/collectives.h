#pragma once

#include "edit/library.h"
#include "rewrites/implicit_parameters.h"

// What the collective functions of work-groups and of sub-groups share.
namespace clmend {

/// The local memory through which work-items exchange values.
std::string scratchName(const Editor& editor);
void provideScratch(const Editor& editor, ImplicitParameters& parameters,
                    const std::vector<const clang::FunctionDecl*>& users);

/// In a function whose work-items are gathered, 0 for one that runs. Otherwise it is idle, and this
/// is the number of the place where it will go on.
inline constexpr const char* waitName = "clmend_waits_for";
/// The definitions that have that variable.
llvm::DenseSet<const clang::DeclContext*> gatheredFunctions(const Tree& tree);

/// A reduction or a scan, from the end of a builtin's name, such as "scan_inclusive_add".
struct Fold {
  static std::optional<Fold> named(std::string_view name);

  /// For the families of kernels/groups/folds.cl.
  Placeholders placeholders(clang::QualType type) const;

  std::string operation;
  /// What each work-item gets, as the library's constant.
  std::string result;
};

/// Whether the call is of a work-group function that the driver will not be left to do.
bool isSuppliedGroupFunction(const Editor& editor, const clang::CallExpr* call);

} // namespace clmend
