// The user's own `rotate`, `length` or `ctz` is an error on some compilers, and others silently
// call the builtin instead.
#include "analysis/builtins.h"
#include "edit/declarations.h"
#include "edit/expressions.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

enum class Match : std::uint8_t { None, Truncating, Converting, Exact };

/// How well each call fits its callee, by the token of the callee's name.
std::map<size_t, Match> matchesIn(const Editor& editor, const Tree& tree) {
  std::map<size_t, Match> matches;
  for (const auto* call : tree.all<CallExpr>()) {
    const FunctionDecl* callee = call->getDirectCallee();
    // OpenCL C has no recursion, so a wrapper that calls its own name means the builtin.
    const FunctionDecl* caller = tree.functionOf(call);
    if (!callee || (caller && caller->getCanonicalDecl() == callee->getCanonicalDecl()) ||
        isKernel(callee))
      continue;
    // The user's function may be there to stand in for one that the target lacks.
    if (const std::string_view feature = featureOfCall(tree, call);
        !feature.empty() && editor.provisionOf(feature).support() == Support::Missing)
      continue;
    Match match = Match::Exact;
    for (const Expr* argument : call->arguments()) {
      const QualType given = argument->IgnoreImpCasts()->getType();
      if (isNumeric(given) && spellType(given) != spellType(argument->getType()))
        match = std::min(match, given->isFloatingType() &&
                                        !elementOf(argument->getType())->isFloatingType()
                                    ? Match::Truncating
                                    : Match::Converting);
    }
    matches[tree.spanOf(call).first] = match;
  }
  return matches;
}

class CollisionRenamer {
public:
  explicit CollisionRenamer(Editor& editor) : editor_(editor), tree_(editor.tree()) {}

  void run() {
    for (const auto* declaration : tree_.all<NamedDecl>()) {
      const bool isOrdinary =
          isa<FunctionDecl, VarDecl, TypedefNameDecl, EnumConstantDecl>(declaration) &&
          !isa<ParmVarDecl>(declaration);
      if (!isOrdinary || !declaration->isDefinedOutsideFunctionOrMethod() ||
          !isBuiltinFunction(declaration->getName()))
        continue;
      if (const auto* function = dyn_cast<FunctionDecl>(declaration))
        functions_[function->getNameAsString()].push_back(function);
      else if (others_.insert(declaration->getNameAsString()).second)
        explain(declaration);
    }
    // A prototype alone only repeats the builtin's.
    std::erase_if(functions_, [](const auto& entry) {
      return llvm::none_of(entry.second, [](const FunctionDecl* function) {
        return function->doesThisDeclarationHaveABody();
      });
    });
    for (size_t index = 0; !others_.empty() && index < editor_.tokens().size(); ++index)
      if (others_.contains(editor_.token(index).text) && !editor_.token(index + 1).is("("))
        rename(index);
    if (!functions_.empty())
      renameFunctions();
    else if (others_.empty())
      renameHidingVariables();
  }

private:
  /// A local variable may hide a builtin, until another rewrite calls that builtin in its scope.
  void renameHidingVariables() {
    std::set<size_t> callees;
    for (const Problem* problem : problemsOf(editor_, diag::err_typecheck_call_not_function))
      if (const Token& callee = editor_.token(problem->at - 1);
          callee.origin < 0 && isBuiltinFunction(callee.text))
        callees.insert(problem->at - 1);
    if (callees.empty())
      return;
    for (const auto* variable : tree_.all<VarDecl>()) {
      if (!isBuiltinFunction(variable->getName()))
        continue;
      const std::vector<size_t> uses = usesInScope(editor_.tokens(), tree_.nameOf(variable));
      if (llvm::none_of(uses, [&](size_t use) { return callees.contains(use); }))
        continue;
      explain(variable);
      rename(tree_.nameOf(variable));
      for (const size_t use : uses)
        if (!editor_.token(use + 1).is("("))
          rename(use);
    }
  }

  void rename(size_t index) {
    editor_.replace(Span::at(index), replacements_.of(editor_.token(index).text));
  }

  void explain(const NamedDecl* declaration) {
    editor_.warn(tree_.nameOf(declaration), "renamed '" + declaration->getNameAsString() +
                                                "', which is a builtin function, to '" +
                                                replacements_.of(declaration->getName()) + "'");
  }

  /// Each call is tried both ways, for a program may use its own function and the builtin.
  void renameFunctions() {
    Tokens asBuiltin = editor_.tokens();
    for (const auto& [name, declarations] : functions_) {
      explain(declarations.front());
      if (isKernel(declarations.front()))
        keepHostName(editor_, tree_.nameOf(declarations.front()));
      for (const FunctionDecl* function : declarations) {
        asBuiltin[tree_.nameOf(function)].text = replacements_.of(name);
        rename(tree_.nameOf(function));
      }
    }

    Tokens asOwn = asBuiltin;
    std::vector<size_t> calls;
    for (size_t index = 0; index < asOwn.size(); ++index)
      if (functions_.contains(asOwn[index].text) && editor_.token(index + 1).is("(")) {
        asOwn[index].text = replacements_.of(asOwn[index].text);
        calls.push_back(index);
      }
    const std::unique_ptr<Tree> ownTree = editor_.subject().parseRichly(asOwn);
    // No call fits a declaration that has another fault, so that is mended first.
    if (llvm::any_of(ownTree->all<FunctionDecl>(), [](const FunctionDecl* function) {
          return function->isInvalidDecl() && function->getName().ends_with(renamedSuffix);
        })) {
      editor_.discardEdits();
      return;
    }
    std::map<size_t, Match> own = matchesIn(editor_, *ownTree);
    std::map<size_t, Match> builtin = matchesIn(editor_, *editor_.subject().parseRichly(asBuiltin));
    for (const size_t call : calls) {
      const FunctionDecl* function = functions_[editor_.token(call).text].front();
      const bool isOverload = function->hasAttr<OverloadableAttr>();
      if ((isOverload || own[call] == Match::None) && builtin[call] > own[call])
        continue;
      if (own[call] == Match::Truncating && builtin[call] == Match::Exact)
        editor_.refuse(call, "this call fits the builtin '" + editor_.token(call).text +
                                 "' exactly, and your own function only by truncating; rename "
                                 "yours, and call the one you mean");
      rename(call);
    }
    if (!editor_.refusals().empty())
      editor_.discardEdits();
  }

  Editor& editor_;
  const Tree& tree_;
  Replacements replacements_{editor_};
  std::map<std::string, std::vector<const FunctionDecl*>> functions_;
  NameSet others_;
};

} // namespace

void renameBuiltinCollisions(Editor& editor) { CollisionRenamer(editor).run(); }

} // namespace clmend
