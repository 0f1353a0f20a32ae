// The part of SpaceInference that follows pointers through integers, unions and casts of the memory
// that holds them.
#include "analysis/space_inference.h"

#include "edit/expressions.h"
#include "frontend/types.h"

namespace clmend {

using namespace clang;

namespace {

bool isGenericPointer(QualType type) {
  return type->getPointeeType().getAddressSpace() == LangAS::opencl_generic;
}

bool holdsType(const ASTContext& context, QualType whole, QualType part) {
  return llvm::any_of(typesWithin(whole), [&](QualType each) {
    return context.hasSameUnqualifiedType(context.getBaseElementType(each), part);
  });
}

/// The members that may be written on their own.
llvm::DenseSet<const Decl*> writtenMembers(const Tree& tree) {
  llvm::DenseSet<const Decl*> members;
  for (const auto* member : tree.all<MemberExpr>()) {
    const Expr* node = member;
    const auto* read = dyn_cast_or_null<CastExpr>(parentPastParentheses(tree, node));
    if (!read || read->getCastKind() != CK_LValueToRValue)
      members.insert(member->getMemberDecl());
  }
  for (const auto* list : tree.all<InitListExpr>())
    if (list->getInitializedFieldInUnion() && list->getNumInits() > 0 &&
        !list->getInit(0)->isIntegerConstantExpr(tree.context()))
      members.insert(list->getInitializedFieldInUnion());
  return members;
}

} // namespace

SpaceInference::Node* SpaceInference::valueOfInteger(Instance& instance, const CastExpr* cast) {
  const size_t at = tree_.spanOf(cast).first;
  if (!isGenericPointer(cast->getType())) {
    const auto written = trueTypes_.find(at);
    const bool isKnown = written != trueTypes_.end() && written->second->isPointerType();
    return fresh((isKnown ? written->second : cast->getType())->getPointeeType().getAddressSpace(),
                 at);
  }
  Node* node = fresh();
  const std::optional<AddressOrigins::Pointers> pointers = origins_.of(cast->getSubExpr());
  if (!pointers)
    unknown = unknown.value_or(at);
  for (const Expr* pointer : pointers.value_or(AddressOrigins::Pointers()))
    if (pointer)
      unify(node, valueOf(instance, pointer), at);
  return node;
}

SpaceInference::Node* SpaceInference::nodeOf(const HeldPointer& pointer, Node* address) {
  return pointer.field ? valueOf(program_, pointer.field) : contentsOf(address);
}

void SpaceInference::overlay(const HeldPointer& first, const HeldPointer& second, Node* address,
                             size_t at) {
  if (isGenericPointer(first.type) || isGenericPointer(second.type))
    unify(nodeOf(first, address), nodeOf(second, address), at);
}

void SpaceInference::pun(Node* address, QualType from, QualType to, size_t at) {
  const std::vector<HeldPointer> before = pointersHeldBy(tree_.context(), from);
  const std::vector<HeldPointer> after = pointersHeldBy(tree_.context(), to);
  for (const HeldPointer& pointer : after)
    root(nodeOf(pointer, address))->isPunned = true;
  if (isNumeric(to))
    numberViews_.push_back({address, to, at});
  if (before.empty() != after.empty())
    views_.push_back({address, before.empty() ? to : from, at});
  for (const HeldPointer& first : before)
    for (const HeldPointer& second : after)
      // A plain pointer may be the first of an array.
      if (first.offset == second.offset || !first.field || !second.field)
        overlay(first, second, address, at);
}

/// Behind `void*` or bytes the offsets are lost, so any pointer of one view may be any of another.
void SpaceInference::overlayViews() {
  const ASTContext& context = tree_.context();
  for (bool hasChanged = true; std::exchange(hasChanged, false) && !conflict;) {
    std::map<Node*, std::map<const Type*, View>> byAddress;
    for (const View& view : views_)
      byAddress[root(view.address)].emplace(view.type.getCanonicalType().getTypePtr(), view);
    for (const auto& [address, views] : byAddress)
      for (const View& one : llvm::make_second_range(views))
        for (const View& other : llvm::make_second_range(views))
          if (!other.type->isRecordType() || (!holdsType(context, one.type, other.type) &&
                                              !holdsType(context, other.type, one.type)))
            for (const HeldPointer& first : pointersHeldBy(context, one.type))
              for (const HeldPointer& second : pointersHeldBy(context, other.type)) {
                const Node* before = root(nodeOf(first, address));
                const Node* otherBefore = root(nodeOf(second, address));
                overlay(first, second, address, other.at);
                hasChanged |= before->parent || otherBefore->parent;
              }
  }
}

/// A pointer that can be read as numbers may be copied over any that can be written so.
void SpaceInference::overlayByteCopies() {
  std::map<Node*, bool> isWritable;
  for (const View& view : numberViews_)
    isWritable[root(view.address)] |= !view.type.isConstQualified();
  std::vector<View> exposed;
  llvm::copy_if(views_, std::back_inserter(exposed),
                [&](const View& view) { return isWritable.contains(root(view.address)); });
  for (const View& to : exposed)
    for (const View& from : exposed)
      if (isWritable[root(to.address)])
        for (const HeldPointer& written : pointersHeldBy(tree_.context(), to.type))
          for (const HeldPointer& read : pointersHeldBy(tree_.context(), from.type))
            if (written.offset == read.offset && isGenericPointer(written.type))
              unify(nodeOf(written, to.address), nodeOf(read, from.address), to.at);
}

void SpaceInference::passBits(Instance& instance, const ValueDecl* member, const Expr* integer) {
  const auto* either = dyn_cast<RecordDecl>(member->getDeclContext());
  if (!either || !either->isUnion() || !member->getType()->isIntegerType())
    return;
  for (const HeldPointer& held :
       pointersHeldBy(tree_.context(), tree_.context().getRecordType(either)))
    if (held.offset == 0 && isGenericPointer(held.type))
      for (const Expr* pointer : origins_.of(integer).value_or(AddressOrigins::Pointers()))
        if (pointer)
          unify(nodeOf(held, nullptr), valueOf(instance, pointer), tree_.spanOf(integer).first);
}

void SpaceInference::overlayUnions() {
  const ASTContext& context = tree_.context();
  const llvm::DenseSet<const Decl*> written = writtenMembers(tree_);
  for (const auto* either : tree_.all<RecordDecl>()) {
    if (!either->isUnion() || !either->isThisDeclarationADefinition())
      continue;
    const std::vector<HeldPointer> pointers =
        pointersHeldBy(context, context.getRecordType(either));
    const bool takesBits = llvm::any_of(either->fields(), [&](const FieldDecl* field) {
      return written.contains(field) && pointersHeldBy(context, field->getType()).empty();
    });
    for (const HeldPointer& first : pointers) {
      for (const HeldPointer& second : pointers)
        if (first.offset == second.offset)
          overlay(first, second, nullptr, tree_.nameOf(second.field));
      root(nodeOf(first, nullptr))->isPunned |= takesBits;
    }
  }
}

} // namespace clmend
