#include "analysis/call_results.h"

#include "analysis/assignments.h"
#include "edit/functions.h"
#include "frontend/builtin_names.h"
#include "frontend/types.h"

#include <fnmatch.h>

namespace clmend {

using namespace clang;

namespace {

bool fitsAnyPattern(const std::string& name, std::initializer_list<const char*> patterns) {
  return llvm::any_of(patterns,
                      [&](const char* pattern) { return fnmatch(pattern, name.c_str(), 0) == 0; });
}

/// Whether the kernel's attribute leaves one work-item along the dimension that the call asks for.
bool asksForFlatDimension(const Tree& tree, const CallExpr* call) {
  const FunctionDecl* caller = tree.functionOf(call);
  const auto* size = caller ? caller->getAttr<ReqdWorkGroupSizeAttr>() : nullptr;
  const auto dimension = call->getArg(0)->getIntegerConstantExpr(tree.context());
  return size && !caller->isReferenced() && dimension && dimension->ult(3) &&
         std::array{size->getXDim(), size->getYDim(), size->getZDim()}[dimension->getZExtValue()] ==
             1;
}

/// A helper that is still being looked at is recursive, and gets the cautious answer.
template <typename Find>
bool remembered(llvm::DenseMap<const Stmt*, bool>& answers, const CallExpr* call, bool cautious,
                Find find) {
  const Stmt* body = call->getDirectCallee() ? call->getDirectCallee()->getBody() : nullptr;
  if (body && answers.try_emplace(body, cautious).second) {
    const bool answer = find(body);
    answers[body] = answer;
  }
  return body ? answers[body] : cautious;
}

} // namespace

CallResults::Agreement CallResults::agreementOnBuiltin(const CallExpr* call,
                                                       const std::string& name) const {
  if (fitsAnyPattern(name, {"work_group_a*", "work_group_broadcast", "work_group_reduce_*",
                            "get_max_sub_group_size", "get_*num_sub_groups"}))
    return Agreement::Always;
  if (scope_ == Scope::SubGroup &&
      fitsAnyPattern(name, {"get_sub_group_id", "get_sub_group_size", "sub_group_a*",
                            "sub_group_ballot", "sub_group_*broadcast*", "sub_group_reduce_*",
                            "sub_group_non_uniform_a*", "sub_group_non_uniform_reduce_*"}))
    return Agreement::Always;
  if (name == "get_local_id" || name == "get_global_id")
    return asksForFlatDimension(tree_, call) ? Agreement::Always : Agreement::Never;
  const bool isPersonal =
      !isBuiltinFunction(name) ||
      fitsAnyPattern(name, {"get_*_linear_id", "atom*", "*sub_group*", "work_group_*", "*pipe*",
                            "enqueue_*", "*event*", "clock_*", "printf"});
  return isPersonal ? Agreement::Never : Agreement::IfArgumentsDo;
}

CallResults::Agreement CallResults::agreementOn(const CallExpr* call) const {
  if (const std::string name = builtinName(tree_, call); !name.empty())
    return agreementOnBuiltin(call, name);
  const FunctionDecl* callee = call->getDirectCallee();
  if (callee && (callee->getName() == "clmend_any_in_group" ||
                 (callee->getName() == "clmend_any_in_warp" && scope_ == Scope::SubGroup)))
    return Agreement::Always;
  return remembered(personal_, call, true, [&](const Stmt* body) { return holdsPersonal(body); })
             ? Agreement::Never
             : Agreement::IfArgumentsDo;
}

bool CallResults::isPersonal(const Stmt* node) const {
  if (const auto* call = dyn_cast<CallExpr>(node))
    return agreementOn(call) == Agreement::Never;
  // Other memory is the same for all who read it at one address, unless the program has a race.
  const auto* object = dyn_cast<Expr>(node);
  if (object && object->isGLValue() && object->getType().isVolatileQualified())
    return object->getType().getAddressSpace() != LangAS::opencl_private;
  return isa<AsmStmt, BlockExpr, AtomicExpr>(node);
}

bool CallResults::holdsPersonal(const Stmt* node) const {
  return node && (isPersonal(node) || llvm::any_of(node->children(), [&](const Stmt* child) {
                    return holdsPersonal(child);
                  }));
}

bool CallResults::isHarmless(const Stmt* node) const {
  if (!node || isa<UnaryExprOrTypeTraitExpr>(node))
    return true;
  if (const auto* name = dyn_cast<DeclRefExpr>(node))
    return name->getType().getAddressSpace() != LangAS::opencl_local ||
           name->getType()->isArrayType();
  const auto* unary = dyn_cast<UnaryOperator>(node);
  const auto* member = dyn_cast<MemberExpr>(node);
  const auto* lanes = dyn_cast<ExtVectorElementExpr>(node);
  if ((unary && unary->getOpcode() == UO_Deref) || (member && member->isArrow()) ||
      (lanes && lanes->isArrow()) || (objectChangedBy(node) && !variableChangedBy(node)) ||
      isa<ArraySubscriptExpr, StmtExpr, BlockExpr, AtomicExpr>(node))
    return false;
  if (const auto* call = dyn_cast<CallExpr>(node)) {
    const std::string name = builtinName(tree_, call);
    const auto isNumber = [](const Expr* value) { return isNumeric(value->getType()); };
    const bool isPlain =
        name.empty()
            ? remembered(harmless_, call, false, [&](const Stmt* body) { return isHarmless(body); })
            : name.starts_with("get_") ||
                  (agreementOn(call) == Agreement::IfArgumentsDo && isNumber(call) &&
                   llvm::all_of(call->arguments(), isNumber));
    if (!isPlain)
      return false;
  }
  return isa<Expr, CompoundStmt, DeclStmt, IfStmt, ReturnStmt, NullStmt>(node) &&
         llvm::all_of(node->children(), [&](const Stmt* child) { return isHarmless(child); });
}

} // namespace clmend
