// A refit is a program of its own, with one kernel and what that calls.
#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {
namespace {

using namespace clang;

bool namesState(const Tree& tree, const Stmt* node) {
  const auto* name = dyn_cast<DeclRefExpr>(node);
  const auto* variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->getType().getAddressSpace() == LangAS::opencl_global &&
         (!variable->getType().isConstant(tree.context()) || !variable->getType()->isScalarType() ||
          variable->getType()->isPointerType());
}

bool dependsOnLaunch(const Tree& tree, const Stmt* node) {
  const auto* call = dyn_cast<CallExpr>(node);
  const std::string name = call ? builtinName(tree, call) : "";
  return isa<AsmStmt>(node) || contains(name, "group") || name == "barrier" ||
         (name.starts_with("get_") && !name.starts_with("get_image"));
}

bool takesMovedMemory(const Refit& refit, const FunctionDecl* function) {
  return llvm::any_of(function->parameters(), [&](const ParmVarDecl* parameter) {
    const std::string type = parameter->getType().getCanonicalType().getAsString();
    return (refit.movesLocals && contains(type, "__local")) ||
           (refit.movesConstants && contains(type, "__constant"));
  });
}

void withholdFromRefit(Editor& editor, const FunctionDecl* function) {
  editor.withhold(linkNameOf(function), editor.tree().nameOf(function),
                  "'" + function->getNameAsString() +
                      "' would have to change with the kernel, but is called from another unit");
}

/// Another unit has the kernel, which may call only those of these helpers that need no change.
void keepPlainHelpers(Editor& editor) {
  const Tree& tree = editor.tree();
  llvm::DenseSet<const FunctionDecl*> bound;
  for (const auto* node : tree.all<Stmt>())
    if (tree.functionOf(node) &&
        (namesState(tree, node) || (editor.refit().hasGeometry() && dependsOnLaunch(tree, node))))
      bound.insert(tree.functionOf(node)->getCanonicalDecl());
  const CallGraph calls(tree);
  for (const auto* function : tree.all<FunctionDecl>()) {
    if (!function->doesThisDeclarationHaveABody())
      continue;
    if (isKernel(function) && !function->isReferenced())
      editor.remove(wholeFunction(editor, function));
    if (isKernel(function) || takesMovedMemory(editor.refit(), function) ||
        llvm::any_of(calls.reachableFrom({function}),
                     [&](const FunctionDecl* reached) { return bound.contains(reached); }))
      withholdFromRefit(editor, function);
  }
}

/// The steps find their own variables again by these.
void refuseNamesOfRefits(Editor& editor) {
  for (const auto [at, token] : llvm::enumerate(editor.tokens()))
    if (token.origin >= 0 && token.text.starts_with("clmend_"))
      for (const char* stem :
           {"added", "index", "launch", "locals", "log", "passed", "results", "returned", "turn"})
        if (StringRef(token.text).drop_front(std::strlen("clmend_")).rtrim("0123456789_") == stem)
          return editor.refuse(at, "the name '" + token.text + "' is clmend's own");
}

void makeHelperOf(Editor& editor, const FunctionDecl* kernel) {
  for (const Attr* attribute : kernel->attrs())
    if (const size_t at = editor.tree().indexOf(attribute->getLocation()); attribute->isInherited())
      continue;
    else if (isa<OpenCLKernelAttr>(attribute))
      editor.remove(Span::at(at));
    else if (isa<ReqdWorkGroupSizeAttr, WorkGroupSizeHintAttr, VecTypeHintAttr,
                 OpenCLIntelReqdSubGroupSizeAttr>(attribute))
      editor.remove({at, matchingBracket(editor.tokens(), at + 1) + 1});
}

} // namespace

void isolateKernel(Editor& editor) {
  if (editor.refit().kernel.empty())
    return;
  editor.requireExpandedForm("it is for one kind of launch");
  editor.freezeAll();
  editor.applyUpFront();
  const Tree& tree = editor.tree();
  const FunctionDecl* kernel = refittedKernel(editor);
  if (!kernel && editor.subject().company == Company::Units)
    return keepPlainHelpers(editor);
  if (!kernel)
    return editor.refuse(0, "the rewriter sees no kernel '" + editor.refit().kernel + "'");

  editor.terms().hasKernel = true;
  refuseNamesOfRefits(editor);
  const auto reached = reachableFrom(tree, {kernel});
  for (const auto* function : tree.all<FunctionDecl>()) {
    if (editor.token(tree.nameOf(function)).isInLibrary)
      continue;
    const bool isDefinition = function->doesThisDeclarationHaveABody();
    if (isDefinition)
      withholdFromRefit(editor, function);
    if (!reached.contains(function->getCanonicalDecl()) && (isDefinition || isKernel(function)))
      editor.remove(wholeFunction(editor, function));
    else if (isKernel(function) && function->getDefinition() != kernel)
      makeHelperOf(editor, function);
  }
  for (const auto* node : tree.all<Stmt>())
    if (namesState(tree, node) &&
        (!tree.functionOf(node) || reached.contains(tree.functionOf(node)->getCanonicalDecl())))
      return editor.refuse(editor.spanOf(node).first,
                           "a second build would have its own copy of this variable");
}

void hollowKernels(Editor& editor) {
  if (editor.subject().job.hollow.empty())
    return;
  for (const FunctionDecl* kernel : kernelsOf(editor.tree()))
    if (kernel->doesThisDeclarationHaveABody() && !kernel->isReferenced() &&
        editor.subject().job.hollow.contains(hostName(kernel))) {
      editor.freeze(editor.spanOf(kernel->getBody()));
      editor.replace(editor.spanOf(kernel->getBody()), "{}");
      dropRequiredSize(editor, kernel);
      editor.terms().hollowKernels.insert(hostName(kernel));
      editor.applyUpFront();
    }
}

} // namespace clmend
