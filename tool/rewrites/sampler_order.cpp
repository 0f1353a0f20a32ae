#include "rewrites/sampler_order.h"

#include "analysis/call_graph.h"
#include "edit/functions.h"

namespace clmend {

using namespace clang;

namespace {

constexpr llvm::StringLiteral decoyName = "clmend_first_sampler";

bool takesSampler(const FunctionDecl* function) {
  return llvm::any_of(function->parameters(), [](const ParmVarDecl* parameter) {
    return parameter->getType()->isSamplerT();
  });
}

bool definesSamplerKernel(const FunctionDecl* function) {
  return function->doesThisDeclarationHaveABody() && isKernel(function) && takesSampler(function);
}

/// Clang leaves a static function until it is called. One that a mend made static does not count,
/// since the driver may be given the original.
bool isCompiledInPlace(const Editor& editor, const FunctionDecl* function) {
  const auto isUsersStatic = [&](const FunctionDecl* declaration) {
    const size_t at =
        findAhead(editor.tokens(), wholeFunction(editor, declaration).first, {"static", ";", "{"});
    return editor.token(at).is("static") && editor.token(at).origin >= 0;
  };
  return function->doesThisDeclarationHaveABody() &&
         (function->hasAttr<UsedAttr>() || llvm::none_of(function->redecls(), isUsersStatic));
}

/// The decoy is in the text, though this target's macros hide it.
bool hasHiddenDecoy(const Editor& editor) {
  return contains(editor.subject().job.source, decoyName) &&
         llvm::none_of(editor.tree().all<FunctionDecl>(), isSamplerDecoy);
}

} // namespace

bool keepsDriversSamplers(const Editor& editor) {
  return editor.target().hasImages() && !editor.subject().job.enable.contains(rewrite::lowerImages);
}

const FunctionDecl* earlySamplerUser(const Editor& editor) {
  const Tree& tree = editor.tree();
  std::vector<const FunctionDecl*> early = tree.all<FunctionDecl>();
  const auto kernel = llvm::find_if(early, definesSamplerKernel);
  if (kernel == early.end() || hasHiddenDecoy(editor))
    return nullptr;
  early.erase(kernel, early.end());
  std::erase_if(early,
                [&](const FunctionDecl* function) { return !isCompiledInPlace(editor, function); });

  const auto reached = reachableFrom(tree, early);
  llvm::DenseSet<const FunctionDecl*> users;
  for (const auto* value : tree.all<Expr>())
    if (value->getType()->isSamplerT())
      users.insert(tree.functionOf(value));
  for (const auto* function : tree.all<FunctionDecl>())
    if (function->doesThisDeclarationHaveABody() &&
        reached.contains(function->getCanonicalDecl()) &&
        (takesSampler(function) || users.contains(function)))
      return function;
  return nullptr;
}

const FunctionDecl* importedSamplerUser(const Editor& editor) {
  const std::vector<const FunctionDecl*> functions = editor.tree().all<FunctionDecl>();
  if (llvm::none_of(functions, definesSamplerKernel))
    return nullptr;
  std::vector<const FunctionDecl*> compiled = functions;
  std::erase_if(compiled,
                [&](const FunctionDecl* function) { return !isCompiledInPlace(editor, function); });
  const auto reached = reachableFrom(editor.tree(), compiled);
  const auto imported = llvm::find_if(functions, [&](const FunctionDecl* function) {
    return !function->isDefined() && takesSampler(function) &&
           reached.contains(function->getCanonicalDecl());
  });
  return imported == functions.end() ? nullptr : *imported;
}

void addSamplerDecoy(Editor& editor, const std::string& condition) {
  for (const auto* function : editor.tree().all<FunctionDecl>())
    if (isSamplerDecoy(function))
      editor.remove(wholeFunction(editor, function));
  // The prototype gives it a helper's calling convention, so a compiler that goes through SPIR-V
  // does not list it among the kernels. Others might, and so might a later Clang.
  const std::string name = decoyName.str();
  const std::string guard = "CLMEND_HAS_" + name;
  editor.addToPreamble(
      "#ifndef " + guard + "\n#if " + (condition.empty() ? "" : condition + " && ") +
      "(defined(__SPIR32__) || defined(__SPIR64__)) && __clang_major__ < 17\n#define " + guard +
      "\nvoid " + name + "(sampler_t);\n__kernel __attribute__((__weak__)) void " + name +
      "(sampler_t clmend_sampler) {}\n#endif\n#endif");
}

bool isSamplerDecoy(const FunctionDecl* function) { return function->getName() == decoyName; }

} // namespace clmend
