// The user's own `rotate`, `length` or `ctz` is an error on some compilers, and others silently
// call the builtin instead.
#include "analysis/builtins.h"
#include "edit/declarations.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// Shortening takes bits off a number that is no size or id, and resigning may change its sign;
/// truncating drops a fraction. A builtin that must be supplied is the last resort.
enum class Match : std::uint8_t {
  None,
  Supplied,
  Shortening,
  Truncating,
  Resigning,
  Converting,
  Exact
};

Match matchOf(const Tree& tree, const Expr* value, QualType type) {
  const ASTContext& context = tree.context();
  if (!elementOf(type)->isIntegerType() || (isLiteral(value) && literalFits(context, value, type)))
    return Match::Converting;
  if (value->getType()->isFloatingType())
    return Match::Truncating;
  const QualType given = elementOf(value->getType());
  if (isSize(tree, value) || preservesValues(context, given, elementOf(type)))
    return Match::Converting;
  return context.getTypeSize(given) > context.getTypeSize(elementOf(type)) ? Match::Shortening
                                                                           : Match::Resigning;
}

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
    const std::string_view feature = featureOfCall(tree, call);
    const bool isNative = feature.empty() || editor.provisionOf(feature).isNative;
    if (!isNative && editor.provisionOf(feature).support() == Support::Missing)
      continue;
    Match match = isNative ? Match::Exact : Match::Supplied;
    for (const Expr* argument : call->arguments()) {
      const Expr* value = argument->IgnoreImpCasts();
      if (isNumeric(value->getType()) &&
          spellType(value->getType()) != spellType(argument->getType()))
        match = std::min(match, matchOf(tree, value, argument->getType()));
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
      renameHidingNames();
  }

private:
  /// A local name may hide a builtin, until another rewrite calls that builtin in its scope.
  void renameHidingNames() {
    const auto isAddedCall = [&](size_t use) {
      return editor_.token(use).origin < 0 && editor_.token(use + 1).is("(");
    };
    for (const auto* local : tree_.all<NamedDecl>()) {
      if (!isa<VarDecl, EnumConstantDecl, TypedefNameDecl>(local) ||
          !isBuiltinFunction(local->getName()))
        continue;
      const std::vector<size_t> uses = usesInScope(editor_.tokens(), tree_.nameOf(local));
      if (llvm::none_of(uses, isAddedCall))
        continue;
      explain(local);
      rename(tree_.nameOf(local));
      for (const size_t use : uses)
        if (!isAddedCall(use))
          rename(use);
    }
  }

  void rename(size_t index) {
    editor_.replace(Span::at(index), replacements_.of(editor_.token(index).text));
  }

  void explain(const NamedDecl* declaration) {
    editor_.changeMeaningOf(declaration->getNameAsString());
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
    const std::unique_ptr<Tree> builtinTree = editor_.subject().parseRichly(asBuiltin);
    std::map<size_t, Match> builtin = matchesIn(editor_, *builtinTree);
    const auto fitsSeveralBuiltins = [&](size_t call) {
      return llvm::any_of(builtinTree->problems(), [&](const Problem& problem) {
        return problem.is(diag::err_ovl_ambiguous_call) && problem.at == call;
      });
    };
    for (const size_t call : calls) {
      const FunctionDecl* function = functions_[editor_.token(call).text].front();
      const bool isOverload = function->hasAttr<OverloadableAttr>();
      if ((isOverload || own[call] == Match::None) && builtin[call] > own[call])
        continue;
      const std::string& name = editor_.token(call).text;
      const bool loses = own[call] == Match::Truncating || own[call] == Match::Shortening;
      const bool isExact = builtin[call] == Match::Exact;
      // Only these order their operands. To others a wrapped difference is as good as a negative.
      const bool reorders =
          own[call] == Match::Resigning && isExact && editor_.token(call).is("min", "max", "clamp");
      if (reorders || (loses && isExact) ||
          (own[call] == Match::Shortening && fitsSeveralBuiltins(call)))
        editor_.refuse(call, "this call fits the builtin '" + name + (isExact ? "' exactly" : "'") +
                                 ", and your own function only by " +
                                 (reorders ? "changing signs" : "truncating") +
                                 "; rename yours, and call the one you mean");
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
