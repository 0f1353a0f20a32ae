#pragma once

#include "rewrites/implicit_parameters.h"

namespace clmend {

/// The definition of the kernel that the job refits. Null in any other job, or another unit.
const clang::FunctionDecl* refittedKernel(const Editor& editor);

/// Gives the refitted kernel arguments after the host's.
class AddedArguments {
public:
  using Kind = LaunchTerms::Addition::Kind;

  AddedArguments(Editor& editor, const clang::FunctionDecl* kernel);

  /// Returns its name.
  std::string add(const std::string& type, Kind kind, unsigned of = 0);
  /// Has the kernel start by pointing its parameter elsewhere.
  void redirect(const clang::ParmVarDecl* pointer, const std::string& address);
  /// Puts a statement at the top of the kernel, after those before it.
  void declare(const std::string& statement) { parameters_.declareIn(kernel_, statement); }
  ImplicitParameters& parameters() { return parameters_; }

  /// Records the edits.
  void apply();

private:
  Editor& editor_;
  const clang::FunctionDecl* kernel_;
  ImplicitParameters parameters_{editor_};
  std::vector<std::string> declarations_;
};

void dropRequiredSize(Editor& editor, const clang::FunctionDecl* kernel);

/// Declares `name` with the type of a variable or of a function's result, less its own qualifiers.
/// `name` may end in array bounds.
std::string declarationOf(const Editor& editor, const clang::ValueDecl* model, std::string name);

/// In a function whose work-items are folded: which of them the code now stands for.
inline constexpr const char* turnName = "clmend_turn";

} // namespace clmend
