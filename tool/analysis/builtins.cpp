#include "analysis/builtins.h"

#include "edit/functions.h"
#include "frontend/builtin_names.h"
#include "frontend/types.h"
#include "model/features.h"

#include <fnmatch.h>

namespace clmend {
namespace {

using namespace clang;
using Operand = Builtin::Operand;

constexpr Builtin builtins[] = {
#include "analysis/builtins.def"
};

bool fitsName(const Builtin& builtin, std::string_view name) {
  if (!contains(builtin.name, "*"))
    return builtin.name == name;
  return fnmatch(builtin.name.data(), std::string(name).c_str(), 0) == 0 && isBuiltinFunction(name);
}

bool fitsOperand(const Builtin& builtin, QualType type) {
  switch (builtin.operand) {
  case Operand::Bytes:
    return !type.isNull() && elementOf(type)->isCharType();
  case Operand::WidePointer:
    return !type.isNull() && isWidePointer(type);
  default:
    return true;
  }
}

} // namespace

const Builtin* findBuiltin(std::string_view name, QualType operand) {
  const auto* found = std::ranges::find_if(builtins, [&](const Builtin& builtin) {
    return fitsOperand(builtin, operand) && fitsName(builtin, name);
  });
  return found == std::end(builtins) ? nullptr : found;
}

const Builtin* builtinOfCall(const Tree& tree, const CallExpr* call) {
  const std::string name = builtinName(tree, call);
  if (name.empty())
    return nullptr;
  // A pointer counts as it is written, since Clang lets one of another type pass.
  const Expr* first = call->getNumArgs() > 0 ? call->getArg(0) : nullptr;
  return findBuiltin(name, !first                              ? QualType()
                           : first->getType()->isPointerType() ? first->IgnoreImpCasts()->getType()
                                                               : first->getType());
}

std::string_view featureOfCall(const Tree& tree, const CallExpr* call) {
  const Builtin* builtin = builtinOfCall(tree, call);
  return builtin ? builtin->feature : "";
}

bool isWidePointer(QualType type) {
  if (!type->isPointerType() && !type->isArrayType())
    return false;
  const Type* target = type->getPointeeOrArrayElementType();
  if (const auto* atomic = target->getAs<AtomicType>())
    target = atomic->getValueType().getTypePtr();
  return llvm::any_of(std::array{BuiltinType::Long, BuiltinType::ULong, BuiltinType::Double},
                      [&](BuiltinType::Kind kind) { return target->isSpecificBuiltinType(kind); });
}

} // namespace clmend
