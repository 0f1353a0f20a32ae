#include "analysis/atomic_calls.h"

#include "edit/functions.h"
#include "model/features.h"

namespace clmend {
namespace {

using namespace clang;

std::string enumeratorOf(const Expr* argument, const EnumDecl* enumeration,
                         const ASTContext& context) {
  if (Expr::EvalResult value; argument->EvaluateAsInt(value, context))
    for (const EnumConstantDecl* enumerator : enumeration->enumerators())
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value.Val.getInt()))
        return enumerator->getNameAsString();
  return "";
}

} // namespace

std::optional<AtomicCall> describeAtomic(const Tree& tree, const CallExpr* call) {
  const std::string builtin = builtinName(tree, call);
  StringRef name = builtin;
  const QualType target =
      call->getNumArgs() > 0 ? call->getArg(0)->getType()->getPointeeType() : QualType();
  if (!name.consume_front("atomic_") ||
      (name != "work_item_fence" && (target.isNull() || !target->isAtomicType())))
    return std::nullopt;
  name.consume_back("_explicit");
  AtomicCall atomic{call, name.str(), 0, {}, ""};
  for (const auto [parameter, argument] :
       llvm::zip(call->getDirectCallee()->parameters(), call->arguments())) {
    const auto* enumeration = parameter->getType()->getAs<EnumType>();
    if (!enumeration)
      ++atomic.operands;
    else if (const EnumDecl* type = enumeration->getDecl();
             type->enumerator_begin()->getName().starts_with("memory_order"))
      atomic.orders.insert(enumeratorOf(argument, type, tree.context()));
    else
      atomic.scope = enumeratorOf(argument, type, tree.context());
  }
  return atomic;
}

std::vector<std::string_view> AtomicCall::features() const {
  std::vector<std::string_view> needed = {feature::c11Atomics};
  if (operation != "init" && !isWithinGroup())
    needed.push_back(feature::deviceScope);
  if (!isRelaxed())
    needed.push_back(orders.empty() || orders.contains("memory_order_seq_cst")
                         ? feature::sequentialOrder
                         : feature::acquireRelease);
  return needed;
}

} // namespace clmend
