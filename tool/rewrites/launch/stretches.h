#pragma once

#include "analysis/divergence.h"
#include "edit/editor.h"

// A function that leads to a barrier is a frame of barriers and the control flow around them, which
// all work-items go through alike, and of stretches of code in between.
namespace clmend {

/// Brings the functions nearer to the form that folding takes, unless they have it:
/// - a loop around a barrier has only a condition, and no `continue`;
/// - no condition of the frame has an effect;
/// - a declaration between barriers declares one thing;
/// - a helper with a barrier is given variables of its own types, and initialises one.
void prepareForFolding(Editor& editor, const Divergence& divergence,
                       const std::vector<const clang::FunctionDecl*>& functions);

class Stretches {
public:
  struct Stretch {
    Span span;
    std::vector<const clang::Stmt*> statements;
    /// Its block ends with it.
    bool isLast = false;
  };

  Stretches(const Editor& editor, const Divergence& divergence,
            const clang::FunctionDecl* function);

  const std::vector<Stretch>& all() const { return stretches_; }
  /// Null for a token of the frame.
  const Stretch* around(size_t token) const;
  /// The statements of the frame, parents first.
  const std::vector<const clang::Stmt*>& frame() const { return frame_; }
  /// Its arms and bodies that are no blocks.
  const std::vector<const clang::Stmt*>& unbraced() const { return unbraced_; }

private:
  void cut(const clang::FunctionDecl* function);
  void addBody(const clang::Stmt* body);
  void add(const clang::Stmt* statement);
  void addToFrame(const clang::Stmt* statement);
  bool isSameForAll(const clang::Stmt* statement) const;

  const Editor& editor_;
  const Divergence& divergence_;
  /// The labels that are reached from another stretch.
  llvm::DenseSet<const clang::Stmt*> landings_;
  std::vector<Stretch> stretches_;
  bool isOpen_ = false;
  std::vector<const clang::Stmt*> frame_;
  std::vector<const clang::Stmt*> unbraced_;
};

/// Such an object is the same for all work-items, and cannot be in an array.
bool isHostsObject(clang::QualType type);
/// Whether each work-item has a value of its own in the variable.
bool isPersonalVariable(const clang::VarDecl* variable);

} // namespace clmend
