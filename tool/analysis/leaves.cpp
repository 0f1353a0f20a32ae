#include "analysis/leaves.h"

#include "frontend/types.h"

namespace clmend {

using namespace clang;

Leaves::Leaves(ASTContext& context, const std::string& name, const Expr* initialiser)
    : context_(context) {
  collect(name, initialiser);
}

void Leaves::collectNulls(const std::string& path, QualType type, uint64_t firstElement) {
  if (llvm::none_of(typesWithin(type), [](QualType part) {
        return part->getBaseElementTypeUnsafe()->isPointerType();
      }))
    return;
  if (type->isPointerType()) {
    nulls.push_back(path);
  } else if (const auto* array =
                 dyn_cast_or_null<ConstantArrayType>(type->getAsArrayTypeUnsafe())) {
    for (uint64_t index = firstElement; index < array->getZExtSize(); ++index)
      collectNulls(path + "[" + std::to_string(index) + "]", array->getElementType());
  } else if (const RecordDecl* record = type->getAsRecordDecl()) {
    for (const FieldDecl* field : record->fields()) {
      collectNulls(field->getName().empty() ? path : path + "." + field->getNameAsString(),
                   field->getType());
      if (record->isUnion())
        break;
    }
  }
}

void Leaves::collect(const std::string& path, const Expr* value) {
  if (const auto* literal =
          value ? dyn_cast<CompoundLiteralExpr>(value->IgnoreParenImpCasts()) : nullptr;
      literal && literal->getType()->isAggregateType() && !value->getType()->isPointerType())
    value = literal->getInitializer();
  const auto* list = dyn_cast_or_null<InitListExpr>(value);
  hasRange |= list && list->hadArrayRangeDesignator();
  if (!value || isa<ImplicitValueInitExpr, NoInitExpr>(value)) {
    hasGaps = true;
    if (isa_and_nonnull<ImplicitValueInitExpr>(value))
      collectNulls(path, value->getType());
  } else if (const auto* update = dyn_cast<DesignatedInitUpdateExpr>(value)) {
    collect(path, update->getBase());
    collect(path, update->getUpdater());
  } else if (!list || !list->getType()->isAggregateType() || list->isStringLiteralInit()) {
    hasString |= value->getType()->isArrayType();
    hasGaps |= hasString;
    values.emplace_back(path, list && list->isStringLiteralInit() ? list->getInit(0) : value);
  } else if (const RecordDecl* record = list->getType()->getAsRecordDecl()) {
    const FieldDecl* chosen = list->getInitializedFieldInUnion();
    hasGaps |= record->isUnion() && (!chosen || context_.getTypeSize(chosen->getType()) <
                                                    context_.getTypeSize(list->getType()));
    for (const auto [field, part] : llvm::zip(record->fields(), list->inits())) {
      const StringRef name =
          (record->isUnion() ? list->getInitializedFieldInUnion() : field)->getName();
      collect(name.empty() ? path : path + "." + name.str(), part);
    }
  } else {
    hasGaps |= list->hasArrayFiller();
    hasConstantArray |= list->isConstantInitializer(context_, false);
    collectNulls(path, list->getType(), list->getNumInits());
    for (const auto [index, part] : llvm::enumerate(list->inits()))
      collect(path + "[" + std::to_string(index) + "]", part);
  }
}

} // namespace clmend
