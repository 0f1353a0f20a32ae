// Some drivers happen to hand out zeros, and programs that were tested on those read what they
// never wrote. The runtime zeroes buffers and images; this does the rest.
#include "analysis/call_graph.h"
#include "analysis/kernel_facts.h"
#include "analysis/statements.h"
#include "edit/object_parts.h"
#include "edit/relocation.h"
#include "frontend/types.h"
#include "rewrites/implicit_parameters.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

constexpr std::string_view zeroingBarrier = " barrier(CLK_LOCAL_MEM_FENCE);";

bool startsUndefined(const Editor& editor, const VarDecl* variable) {
  const ASTContext& context = editor.tree().context();
  return variable->isLocalVarDecl() && !variable->hasInit() &&
         (variable->hasLocalStorage() || isLocalVariable(variable)) &&
         !editor.token(editor.tree().nameOf(variable)).isInLibrary &&
         !context.getBaseElementType(variable->getType())->isOpenCLSpecificType() &&
         context.getTypeSize(variable->getType()) > 0 && variable->isReferenced();
}

/// Whether a jump can take a work-item past the place where the variable would be zeroed. Local
/// memory needs the whole group there, and just once.
bool isBypassed(const Editor& editor, const VarDecl* variable, const ControlFlow& flow) {
  const size_t name = editor.tree().nameOf(variable);
  if (isLocalVariable(variable))
    return llvm::any_of(flow.jumps,
                        [&](const Jump& jump) { return (jump.from < name) != (jump.to < name); });
  const size_t scopeEnd =
      matchingBracket(editor.tokens(), enclosingBracket(editor.tokens(), name).value_or(0));
  return llvm::any_of(flow.jumps, [&](const Jump& jump) {
    return isa<GotoStmt, SwitchStmt>(jump.source) && (jump.from < name || jump.from > scopeEnd) &&
           jump.to > name && jump.to < scopeEnd &&
           llvm::any_of(usesOfVariable(editor, name), [&](size_t use) { return use >= jump.to; });
  });
}

/// Moves such variables behind the declarations that their function starts with. Returns whether
/// there were any.
bool moveBypassedVariables(Editor& editor) {
  std::vector<const VarDecl*> bypassed;
  for (const auto& [function, statements] : statementsByFunction(editor.tree())) {
    const ControlFlow flow(editor.tree(), editor.tokens(), statements);
    for (const Stmt* statement : statements)
      if (const auto* group = dyn_cast<DeclStmt>(statement))
        for (const Decl* declaration : group->decls())
          if (const auto* variable = dyn_cast<VarDecl>(declaration);
              variable && startsUndefined(editor, variable) && isBypassed(editor, variable, flow))
            bypassed.push_back(variable);
  }
  Relocation::forEach(editor, bypassed, [&](Relocation& variable) {
    if (variable.splitIfShared())
      return;
    const Stmt* body = variable.function()->getBody();
    size_t last = editor.spanOf(body).first;
    for (const Stmt* child : body->children()) {
      if (!isa<DeclStmt>(child) || editor.spanOf(child).end > variable.name())
        break;
      last = editor.spanOf(child).last();
    }
    if (const auto declaration = variable.cut(variable.newName(), variable.newName(), last + 1))
      editor.insertAfter(Span::at(last), " " + *declaration);
  });
  return !bypassed.empty();
}

/// The name may be in parentheses, as in `(*rows)[4]`.
size_t endOfDeclarator(const Editor& editor, size_t name) {
  size_t end = name;
  while (!editor.token(end).is(",", ";"))
    end = (editor.token(end).is("(", "[") ? matchingBracket(editor.tokens(), end) : end) + 1;
  return end;
}

void zeroPrivateVariable(Editor& editor, NameMaker& names, const VarDecl* variable) {
  const QualType type = variable->getType();
  const size_t name = editor.tree().nameOf(variable);
  const Span declarator{name, endOfDeclarator(editor, name)};
  // An initialiser reaches only the first member of a union.
  if (llvm::any_of(typesWithin(type), [&](QualType part) {
        return editor.tree().context().getBaseElementType(part)->isUnionType();
      })) {
    editor.insertAfter(declarator, ", *" + names.make("clmend_zeroed_" + editor.token(name).text) +
                                       " = (" +
                                       inChunks(editor, "clmend_zero_Count_Chunk_by_Part", type) +
                                       "(&" + editor.token(name).text + "), (__private void*)0)");
    freezeLayout(editor, type);
  } else {
    editor.insertAfter(declarator, type->isAggregateType() ? " = {0}" : " = 0");
  }
  editor.warn(name, "'" + editor.token(name).text + "' now starts as zero");
}

std::string zeroingOfLocal(Editor& editor, const VarDecl* variable, QualType object,
                           const std::string& arguments) {
  const int64_t alignment = object->isIncompleteType()
                                ? 1
                                : editor.tree().context().getTypeAlignInChars(object).getQuantity();
  freezeLayout(editor, object);
  editor.warn(editor.tree().nameOf(variable),
              "the local memory of '" + variable->getNameAsString() + "' now starts as zero");
  const std::string part = alignment == 1 ? "uchar" : alignment == 2 ? "ushort" : "uint";
  return " " + editor.instantiate("clmend_zero_local_by_Part", {{"Part", part}}) + "(" + arguments +
         ");";
}

/// Declarations that follow each other share a barrier.
void zeroLocalVariables(Editor& editor, const FunctionDecl* kernel) {
  std::string steps;
  const Stmt* previous = nullptr;
  const auto endRun = [&] {
    if (!steps.empty())
      editor.insertAfter(Span::at(editor.spanOf(previous).last()),
                         std::exchange(steps, "").append(zeroingBarrier));
  };
  for (const Stmt* child : kernel->getBody()->children()) {
    const auto* group = dyn_cast<DeclStmt>(child);
    if (!group || llvm::any_of(group->decls(), [](const Decl* declaration) {
          return isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->hasInit();
        }))
      endRun();
    previous = child;
    if (!group)
      continue;
    for (const Decl* declaration : group->decls())
      if (const auto* variable = dyn_cast<VarDecl>(declaration);
          isLocalVariable(declaration) && startsUndefined(editor, variable))
        steps += zeroingOfLocal(editor, variable, variable->getType(),
                                "&" + variable->getNameAsString() + ", sizeof " +
                                    variable->getNameAsString());
  }
  endRun();
}

std::vector<const ParmVarDecl*> localArgumentsOf(const FunctionDecl* function) {
  std::vector<const ParmVarDecl*> locals;
  for (const ParmVarDecl* parameter : function->parameters())
    if (isKernel(function) && parameter->getType()->isPointerType() &&
        parameter->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_local)
      locals.push_back(parameter);
  return locals;
}

/// Only the host knows their sizes. A kernel that another one calls is given 0, for the memory is
/// then its caller's, and perhaps not the whole group is there.
void zeroLocalArguments(Editor& editor, NameMaker& names) {
  ImplicitParameters parameters(editor);
  llvm::DenseSet<const FunctionDecl*> called;
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const FunctionDecl* callee = call->getDirectCallee();
        callee && !localArgumentsOf(callee).empty()) {
      called.insert(callee->getCanonicalDecl());
      parameters.passHidden(
          call, ", " + join(std::vector<std::string>(localArgumentsOf(callee).size(), "0"), ", "),
          "zeroed local arguments");
    }
  for (const auto* kernel : editor.tree().all<FunctionDecl>()) {
    std::vector<Manifest::HiddenArgument> hidden;
    std::vector<std::string> sizes;
    std::string steps;
    for (const ParmVarDecl* local : localArgumentsOf(kernel)) {
      hidden.push_back({Manifest::HiddenArgument::Kind::LocalSize, local->getFunctionScopeIndex()});
      sizes.push_back(names.make("clmend_size_of_" + local->getNameAsString()));
      if (kernel->doesThisDeclarationHaveABody() && local->getIdentifier())
        steps += zeroingOfLocal(editor, local, local->getType()->getPointeeType(),
                                local->getNameAsString() + ", " + sizes.back());
    }
    if (hidden.empty())
      continue;
    parameters.hide(kernel, ", uint " + join(sizes, ", uint "), hidden);
    if (called.contains(kernel->getCanonicalDecl()) && !steps.empty())
      steps += " if (" + join(sizes, " | ") + ")";
    if (!steps.empty())
      parameters.declareIn(kernel, steps.append(zeroingBarrier));
  }
  parameters.apply();
}

} // namespace

void zeroMemory(Editor& editor) {
  if (!editor.isForced())
    return;
  if (moveBypassedVariables(editor)) {
    editor.runAgain();
    return;
  }
  editor.dependOnTypes();
  NameMaker names(editor.tokens());
  for (const auto* variable : editor.tree().all<VarDecl>())
    if (startsUndefined(editor, variable) && !isLocalVariable(variable))
      zeroPrivateVariable(editor, names, variable);
  for (const FunctionDecl* kernel : kernelsOf(editor.tree()))
    if (kernel->doesThisDeclarationHaveABody())
      zeroLocalVariables(editor, kernel);
  zeroLocalArguments(editor, names);
}

} // namespace clmend
