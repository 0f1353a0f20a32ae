#pragma once

#include "edit/editor.h"

namespace clmend {

/// Gives helpers local memory, which only a kernel may declare: each kernel that reaches them
/// declares it, and a pointer is passed down every call on the way.
class LocalMemory {
public:
  struct Block {
    /// A statement for the top of a kernel.
    std::string declaration;
    /// How a kernel passes it.
    std::string argument;
    /// How a helper receives it, and passes it on.
    std::string parameter;
    std::string name;
  };

  explicit LocalMemory(Editor& editor) : editor_(editor) {}

  /// Makes the block available in `users`, which may be kernels or helpers.
  void provide(const Block& block, const std::vector<const clang::FunctionDecl*>& users);

  /// Records the edits.
  void apply();

private:
  Editor& editor_;
  /// By the parenthesis or the brace that they are added to.
  std::map<size_t, std::vector<std::string>> items_;
  std::map<size_t, std::string> declarations_;
};

} // namespace clmend
