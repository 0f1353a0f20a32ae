#pragma once

#include "edit/declarations.h"
#include "edit/functions.h"

namespace clmend {

/// A variable that is to move out of its scope.
class Relocation {
public:
  /// Calls `act` once for each variable that one of the problems points at.
  static void forEach(Editor& editor, const std::vector<const Problem*>& problems,
                      llvm::function_ref<void(Relocation&)> act);
  static void forEach(Editor& editor, const std::vector<const clang::VarDecl*>& variables,
                      llvm::function_ref<void(Relocation&)> act);

  const clang::VarDecl* variable() const { return variable_; }
  /// Null at program scope.
  const clang::FunctionDecl* function() const;
  clang::LangAS space() const;
  size_t name() const { return name_; }
  const Declaration& declaration() const { return declaration_; }
  bool hasInitialiser() const;

  /// If the declaration has other declarators, splits it, and the move waits for the next round.
  bool splitIfShared();

  /// A name that the program does not have.
  std::string freshName();
  /// The variable's own name if nothing outside its scope has it, and otherwise a fresh one.
  const std::string& newName();

  /// The first token of the declaration that names something of this function's declared at or
  /// after `visibleUpTo`, other than an integer constant.
  std::optional<size_t> firstDependence(size_t visibleUpTo) const;

  /// The declaration with `declarator` for its name, as it must read at `visibleUpTo`. Refuses and
  /// returns nothing if it cannot stand there.
  std::optional<std::string> spellAs(const std::string& declarator, size_t visibleUpTo);

  /// The same, and removes the declaration and turns each use into `use`.
  std::optional<std::string> cut(const std::string& declarator, const std::string& use,
                                 size_t visibleUpTo);

private:
  struct Shared {
    NameMaker names;
    std::multimap<std::string, const clang::NamedDecl*> declarations;
    std::map<std::string, size_t> occurrences;
    std::set<size_t> splitDeclarations;
  };

  Relocation(Editor& editor, Shared& shared, const clang::VarDecl* variable);
  const clang::NamedDecl* hiddenDeclaration(size_t word, size_t visibleUpTo) const;

  Editor& editor_;
  Shared& shared_;
  const clang::VarDecl* variable_;
  size_t name_;
  Declaration declaration_;
  std::string newName_;
};

} // namespace clmend
