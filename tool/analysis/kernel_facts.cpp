#include "analysis/kernel_facts.h"

#include "analysis/call_graph.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/image_types.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

namespace {

/// The functions that may ask for something which differs between a launch and a part of it.
llvm::DenseSet<const FunctionDecl*> askersOfLaunch(const Tree& tree) {
  llvm::DenseSet<const FunctionDecl*> askers;
  for (const auto* statement : tree.all<Stmt>()) {
    const auto* call = dyn_cast<CallExpr>(statement);
    const std::string name = call ? builtinName(tree, call) : "";
    const bool asks = llvm::is_contained<std::string_view>({"get_global_size", "get_global_offset",
                                                            "get_global_linear_id", "get_group_id",
                                                            "get_num_groups"},
                                                           name) ||
                      (call && name.empty() && !definitionCalledBy(call));
    const auto* assembly = dyn_cast<GCCAsmStmt>(statement);
    // PTX names its special registers so.
    if ((asks || (assembly && assembly->getAsmString()->getBytes().contains("%%"))) &&
        tree.functionOf(statement))
      askers.insert(tree.functionOf(statement)->getCanonicalDecl());
  }
  return askers;
}

std::string nameAsWritten(QualType type) {
  const auto* alias = type->getAs<TypedefType>();
  return alias ? alias->getDecl()->getNameAsString() : spellType(type);
}

NameSet qualifiersOfPointer(QualType pointer) {
  const QualType pointee = pointer->getPointeeType();
  NameSet words;
  if (pointee.isConstQualified() || pointee.getAddressSpace() == LangAS::opencl_constant)
    words.emplace("const");
  if (pointee.isVolatileQualified())
    words.emplace("volatile");
  if (pointer.isRestrictQualified())
    words.emplace("restrict");
  return words;
}

KernelFacts::Parameter factsOfParameter(const ASTContext& context, const ParmVarDecl* parameter) {
  using Kind = KernelFacts::Parameter::Kind;
  const QualType type = parameter->getType();
  const std::string name = parameter->getNameAsString();
  if (const std::optional<ImageKind> image = imageKindOf(type))
    return {Kind::Object, name, "image" + nameOf(image->shape) + "_t", 0, {nameOf(image->access)}};
  if (type->isOpenCLSpecificType())
    return {Kind::Object, name, spellType(type), 0};
  if (!type->isPointerType()) {
    const Kind kind = lanesOf(type) == 3                         ? Kind::Triple
                      : !type->isIntegralOrEnumerationType()     ? Kind::OtherValue
                      : type->isSignedIntegerOrEnumerationType() ? Kind::Signed
                                                                 : Kind::Unsigned;
    return {kind, name, nameAsWritten(type),
            type->isIncompleteType() ? 0 : size_t(context.getTypeSizeInChars(type).getQuantity())};
  }
  const QualType pointee = type->getPointeeType();
  const Kind kind = pointee.getAddressSpace() == LangAS::opencl_local      ? Kind::Local
                    : pointee.getAddressSpace() == LangAS::opencl_constant ? Kind::Constant
                                                                           : Kind::Global;
  return {kind, name, nameAsWritten(pointee) + "*",
          pointee->isIncompleteType() ? 1
                                      : size_t(context.getTypeAlignInChars(pointee).getQuantity()),
          qualifiersOfPointer(type)};
}

} // namespace

bool isLocalVariable(const Decl* declaration) {
  const auto* variable = dyn_cast<VarDecl>(declaration);
  return variable && variable->getType().getAddressSpace() == LangAS::opencl_local;
}

KernelTable factsOfKernels(const Tree& tree, const Tokens& written) {
  // These may have been supplied as the group's own size, which is no longer to be seen.
  const bool asksEnqueued = llvm::any_of(
      written, [](const Token& word) { return word.text.starts_with("get_enqueued_"); });
  const auto askers = askersOfLaunch(tree);
  llvm::DenseMap<const DeclContext*, size_t> localBytes;
  for (const auto* variable : tree.all<VarDecl>())
    if (isLocalVariable(variable))
      localBytes[variable->getDeclContext()] +=
          tree.context().getTypeSizeInChars(variable->getType()).getQuantity();

  KernelTable table;
  const CallGraph calls(tree);
  for (const FunctionDecl* kernel : kernelsOf(tree)) {
    if (!kernel->doesThisDeclarationHaveABody())
      continue;
    KernelFacts& facts = table[hostName(kernel)];
    for (const ParmVarDecl* parameter : kernel->parameters())
      facts.parameters.push_back(factsOfParameter(tree.context(), parameter));
    if (const auto* size = kernel->getAttr<ReqdWorkGroupSizeAttr>())
      facts.requiredGroup = {size->getXDim(), size->getYDim(), size->getZDim()};
    facts.isDivisible = !asksEnqueued && !kernel->hasAttr<ReqdWorkGroupSizeAttr>();
    for (const FunctionDecl* function : calls.reachableFrom({kernel})) {
      facts.isDivisible &= !askers.contains(function);
      facts.localBytes += localBytes.lookup(function->getDefinition());
    }
  }
  return table;
}

} // namespace clmend
