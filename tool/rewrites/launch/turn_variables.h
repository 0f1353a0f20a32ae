#pragma once

#include "edit/functions.h"
#include "rewrites/launch/stretches.h"

namespace clmend {

/// Makes arrays, with an element for each turn, of the variables that outlast their stretch.
class TurnVariables {
public:
  TurnVariables(Editor& editor, NameMaker& names, const clang::FunctionDecl* function);

  /// A helper's parameters become arrays. A kernel's stay, so this returns the statements that copy
  /// those which it changes.
  std::string spreadParameters();
  /// Returns the declarations of the arrays, which must precede the stretch.
  std::string spreadVariablesOf(const Stretches::Stretch& stretch);
  /// The call of a helper with a barrier takes the arrays whole, and one for its results.
  void spreadCall(const clang::CallExpr* call);

  /// `name` with the bounds of an array for the turns.
  std::string arrayOf(const std::string& name) const;
  /// The head of a loop over the turns, and the same with a hint to unroll it if they are few.
  std::string eachTurn() const;
  Tokens eachTurnUnrolled() const;

private:
  void useElements(const clang::VarDecl* variable, const std::string& array);
  bool outlasts(const clang::VarDecl* variable, const Stretches::Stretch& stretch) const;
  void refuseLastingLiterals(const Stretches::Stretch& stretch);

  Editor& editor_;
  const Tree& tree_;
  NameMaker& names_;
  const clang::FunctionDecl* function_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::DeclRefExpr*>> uses_;
  std::vector<const clang::Expr*> literals_;
  /// Of sizeof, typeof and their kin.
  std::vector<Span> typeOperands_;
  llvm::DenseSet<const clang::Expr*> passedWhole_;
};

} // namespace clmend
