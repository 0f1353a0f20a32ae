#include "edit/object_parts.h"

#include "frontend/types.h"

#include <llvm/ADT/BitVector.h>

namespace clmend {
namespace {

using namespace clang;

/// Marks the bytes that hold a value, of an object at `offset`.
void markValues(const ASTContext& context, QualType type, unsigned offset, llvm::BitVector& bytes) {
  const auto sizeOf = [&](QualType part) {
    return static_cast<unsigned>(context.getTypeSizeInChars(part).getQuantity());
  };
  if (const ConstantArrayType* array = context.getAsConstantArrayType(type)) {
    for (unsigned at = 0; at < sizeOf(type); at += sizeOf(array->getElementType()))
      markValues(context, array->getElementType(), offset + at, bytes);
  } else if (const RecordDecl* record = type->getAsRecordDecl()) {
    for (const FieldDecl* field : record->fields())
      markValues(context, field->getType(), offset + context.getFieldOffset(field) / 8, bytes);
  } else {
    bytes.set(offset, offset + (lanesOf(type) == 3 ? sizeOf(type) / 4 * 3 : sizeOf(type)));
  }
}

/// A member that has a value wherever any member has.
const FieldDecl* fillingMember(const ASTContext& context, QualType either) {
  const auto valuesOf = [&](QualType type) {
    llvm::BitVector bytes(context.getTypeSizeInChars(either).getQuantity());
    markValues(context, type, 0, bytes);
    return bytes;
  };
  const llvm::BitVector all = valuesOf(either);
  for (const FieldDecl* field : either->getAsRecordDecl()->fields())
    if (valuesOf(field->getType()) == all && !field->getType()->isBooleanType() &&
        (field->getIdentifier() || field->getFieldIndex() == 0))
      return field;
  return nullptr;
}

bool addMembers(const ASTContext& context, const std::string& path, QualType type, size_t most,
                Members& members) {
  if (elementOf(type)->isHalfType())
    return false; // The target may have no such values.
  if (!type->isAggregateType()) {
    members.paths.push_back(path);
    members.initialiser += path;
    return members.paths.size() <= most;
  }
  members.initialiser += "{";
  const auto add = [&](const std::string& part, QualType partType) {
    if (!members.initialiser.ends_with('{') && !members.initialiser.ends_with("= "))
      members.initialiser += ", ";
    return addMembers(context, part, partType, most, members);
  };
  const auto addField = [&](const FieldDecl* field) {
    return add(field->getName().empty() ? path : path + "." + field->getNameAsString(),
               field->getType());
  };
  bool isWhole = false;
  if (const ConstantArrayType* array = context.getAsConstantArrayType(type)) {
    isWhole = llvm::all_of(llvm::seq(array->getZExtSize()), [&](uint64_t index) {
      return add(path + "[" + std::to_string(index) + "]", array->getElementType());
    });
  } else if (type->isStructureType()) {
    isWhole = llvm::all_of(type->getAsRecordDecl()->fields(), addField);
  } else if (const FieldDecl* field =
                 type->isUnionType() ? fillingMember(context, type) : nullptr) {
    if (field->getFieldIndex() > 0)
      members.initialiser += "." + field->getNameAsString() + " = ";
    isWhole = addField(field);
  }
  members.initialiser += "}";
  return isWhole;
}

} // namespace

std::optional<Members> membersOf(const ASTContext& context, const std::string& path, QualType type,
                                 size_t most) {
  Members members;
  return addMembers(context, path, type, most, members) ? std::optional(members) : std::nullopt;
}

std::string inChunks(Editor& editor, std::string_view family, QualType type) {
  const TypeInfoChars layout = editor.tree().context().getTypeInfoInChars(type);
  const uint64_t size = layout.Width.getQuantity();
  const uint64_t partSize = llvm::MinAlign(llvm::MinAlign(layout.Align.getQuantity(), size), 4);
  const uint64_t lanes = llvm::MinAlign(size / partSize, 16);
  const std::string part = partSize == 1 ? "uchar" : partSize == 2 ? "ushort" : "uint";
  return editor.instantiate(family, {{"Part", part},
                                     {"Chunk", part + (lanes > 1 ? std::to_string(lanes) : "")},
                                     {"Count", std::to_string(size / partSize / lanes)}});
}

void freezeLayout(Editor& editor, QualType whole) {
  const auto freeze = [&](const Decl* declaration) {
    if (editor.tree().isUsers(declaration))
      editor.freeze(editor.spanOf(declaration));
  };
  for (QualType type : typesWithin(whole))
    for (;;) {
      if (const auto* alias = type->getAs<TypedefType>()) {
        freeze(alias->getDecl());
        type = alias->desugar();
      } else if (type->isArrayType()) {
        type = type->getAsArrayTypeUnsafe()->getElementType();
      } else {
        if (const RecordDecl* record = type->getAsRecordDecl())
          freeze(record);
        break;
      }
    }
}

} // namespace clmend
