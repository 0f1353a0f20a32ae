#include "rewrites/mend/zero_local_memory.h"

#include "analysis/call_graph.h"
#include "edit/object_parts.h"
#include "rewrites/launch/refitted_kernel.h"

namespace clmend {
namespace {

using namespace clang;

constexpr std::string_view zeroingBarrier = " barrier(CLK_LOCAL_MEM_FENCE);";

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

/// False for one whose initialiser might read local memory.
bool isBareDeclaration(const Stmt* statement) {
  const auto* group = dyn_cast<DeclStmt>(statement);
  const auto hasValue = [](const Decl* declaration) {
    return isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->hasInit();
  };
  return group && llvm::none_of(group->decls(), hasValue);
}

std::vector<const ParmVarDecl*> localArgumentsOf(const FunctionDecl* function) {
  std::vector<const ParmVarDecl*> locals;
  for (const ParmVarDecl* parameter : function->parameters())
    if (isKernel(function) && parameter->getType()->isPointerType() &&
        parameter->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_local)
      locals.push_back(parameter);
  return locals;
}

std::string zeroingOfArgument(Editor& editor, const ParmVarDecl* local, const std::string& size) {
  return local->getIdentifier() ? zeroingOfLocal(editor, local, local->getType()->getPointeeType(),
                                                 local->getNameAsString() + ", " + size)
                                : "";
}

/// A refit has arguments of its own after the host's, and the sizes go among those.
void zeroArgumentsOfRefit(Editor& editor, const FunctionDecl* kernel) {
  AddedArguments arguments(editor, kernel);
  std::string steps;
  for (const ParmVarDecl* local : localArgumentsOf(kernel))
    steps += zeroingOfArgument(
        editor, local,
        arguments.add("uint", AddedArguments::Kind::LocalSize, local->getFunctionScopeIndex()));
  if (!steps.empty())
    arguments.declare(steps.append(zeroingBarrier));
  arguments.apply();
}

/// A kernel that another one calls is given sizes of 0, for the memory is then its caller's.
/// Returns those kernels.
llvm::DenseSet<const FunctionDecl*> passNoSizes(Editor& editor, ImplicitParameters& parameters) {
  llvm::DenseSet<const FunctionDecl*> called;
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const FunctionDecl* callee = call->getDirectCallee();
        callee && !localArgumentsOf(callee).empty()) {
      called.insert(callee->getCanonicalDecl());
      const std::vector<std::string> zeros(localArgumentsOf(callee).size(), "0");
      parameters.passHidden(call, ", " + join(zeros, ", "), "zeroed local arguments");
    }
  return called;
}

} // namespace

// Declarations that follow each other share a barrier.
void zeroLocalVariables(Editor& editor, const llvm::DenseSet<const Decl*>& variables) {
  for (const FunctionDecl* kernel : kernelsOf(editor.tree())) {
    if (!kernel->doesThisDeclarationHaveABody())
      continue;
    const ArrayRef<Stmt*> body(cast<CompoundStmt>(kernel->getBody())->body_begin(),
                               cast<CompoundStmt>(kernel->getBody())->size());
    std::string steps;
    for (const auto [index, statement] : llvm::enumerate(body)) {
      if (const auto* group = dyn_cast<DeclStmt>(statement))
        for (const Decl* declaration : group->decls())
          if (variables.contains(declaration)) {
            const auto* variable = cast<VarDecl>(declaration);
            const std::string name = variable->getNameAsString();
            steps += zeroingOfLocal(editor, variable, variable->getType(),
                                    ("&" + name).append(", sizeof ").append(name));
          }
      if (!steps.empty() && (index + 1 == body.size() || !isBareDeclaration(body[index + 1])))
        editor.insertAfter(Span::at(editor.spanOf(statement).last()),
                           std::exchange(steps, "").append(zeroingBarrier));
    }
  }
}

void zeroLocalArguments(Editor& editor, NameMaker& names) {
  if (const FunctionDecl* kernel = refittedKernel(editor))
    return zeroArgumentsOfRefit(editor, kernel);
  ImplicitParameters parameters(editor);
  const auto called = passNoSizes(editor, parameters);
  for (const auto* kernel : editor.tree().all<FunctionDecl>()) {
    std::vector<Manifest::HiddenArgument> hidden;
    std::vector<std::string> sizes;
    std::string steps;
    for (const ParmVarDecl* local : localArgumentsOf(kernel)) {
      hidden.push_back({Manifest::HiddenArgument::Kind::LocalSize, local->getFunctionScopeIndex()});
      sizes.push_back(names.make("clmend_size_of_" + local->getNameAsString()));
      if (kernel->doesThisDeclarationHaveABody())
        steps += zeroingOfArgument(editor, local, sizes.back());
    }
    if (hidden.empty())
      continue;
    parameters.hide(kernel, ", uint " + join(sizes, ", uint "), hidden);
    // Not the whole group need make such a call.
    if (called.contains(kernel->getCanonicalDecl()) && !steps.empty())
      steps += " if (" + join(sizes, " | ") + ")";
    if (!steps.empty())
      parameters.declareIn(kernel, steps.append(zeroingBarrier));
  }
  parameters.apply();
}

} // namespace clmend
