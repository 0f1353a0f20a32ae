#include "analysis/punning.h"

namespace clmend {

using namespace clang;

std::vector<HeldPointer> pointersHeldBy(const ASTContext& context, QualType type) {
  type = context.getBaseElementType(type);
  if (type->isPointerType())
    return {{nullptr, type, 0}};
  const RecordDecl* record = type->getAsRecordDecl();
  std::vector<HeldPointer> pointers;
  if (record && record->isCompleteDefinition() && !record->isInvalidDecl())
    for (const FieldDecl* field : record->fields())
      for (const HeldPointer& inner : pointersHeldBy(context, field->getType()))
        pointers.push_back({inner.field ? inner.field : field, inner.type,
                            inner.offset + context.getFieldOffset(field) / 8});
  return pointers;
}

std::optional<std::pair<QualType, QualType>> viewsOf(const ASTContext& context,
                                                     const CastExpr* cast) {
  const QualType given = cast->getSubExpr()->getType();
  const auto targetOf = [&](QualType type) {
    return type->isPointerType() ? context.getBaseElementType(type->getPointeeType())
                                 : QualType(context.VoidTy);
  };
  const std::pair views(targetOf(given), targetOf(cast->getType()));
  const bool passesAddress = cast->getCastKind() == CK_IntegralToPointer ||
                             cast->getCastKind() == CK_PointerToIntegral ||
                             (given->isPointerType() && cast->getType()->isPointerType());
  if (!passesAddress || context.hasSameUnqualifiedType(views.first, views.second))
    return std::nullopt;
  return views;
}

} // namespace clmend
