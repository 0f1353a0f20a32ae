#pragma once

#include "edit/editor.h"
#include "frontend/builtin_names.h"

namespace clmend {

/// Gives the names that take the place of those that the user may not have. A name has the same
/// replacement in every round, and it is none that the user wrote.
class Replacements {
public:
  explicit Replacements(const Editor& editor);
  std::string of(std::string_view name) const;

private:
  NameSet taken_;
};

/// Keeps the name by which hosts know the kernel whose new name is at `name`.
void keepHostName(Editor& editor, size_t name);

/// The name by which hosts know a kernel.
std::string hostName(const clang::FunctionDecl* kernel);

/// The tokens at which `name(` is written, for each name that `wanted` accepts and that the user
/// has not declared as a function.
std::vector<size_t> callsOfBuiltins(const Editor& editor,
                                    llvm::function_ref<bool(std::string_view)> wanted);

} // namespace clmend
