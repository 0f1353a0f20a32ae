// With the quirk shared-struct-arguments, a struct that is passed by value is the caller's own. A
// callee that may change it, by name or through a pointer, gets a copy.
#include "edit/expressions.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool isOnlyRead(const Tree& tree, const Expr* part) {
  for (;;) {
    const Stmt* user = parentPastParentheses(tree, part);
    const auto* cast = dyn_cast_or_null<ImplicitCastExpr>(user);
    const bool isIndexed = cast && cast->getCastKind() == CK_ArrayToPointerDecay &&
                           isa_and_nonnull<ArraySubscriptExpr>(tree.parentOf(cast));
    if (!isIndexed && !isa_and_nonnull<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(user))
      return cast && cast->getCastKind() == CK_LValueToRValue;
    part = llvm::cast<Expr>(user);
  }
}

/// Whether a value of this type can lead to the caller's variables.
bool reachesPrivateMemory(const ASTContext& context, QualType type) {
  return llvm::any_of(typesWithin(type), [&](QualType part) {
    part = context.getBaseElementType(part);
    return part->isPointerType() && spellSpace(part->getPointeeType().getAddressSpace()).empty();
  });
}

bool mayChange(const Tree& tree, const FunctionDecl* function, const DeclRefExpr* use) {
  return (!use->getType().isConstQualified() && !isOnlyRead(tree, use)) ||
         llvm::any_of(function->parameters(), [&](const ParmVarDecl* parameter) {
           return reachesPrivateMemory(tree.context(), parameter->getType());
         });
}

/// Whether this is the output of an earlier rewriting.
bool isCopiedAlready(const FunctionDecl* function, const ParmVarDecl* parameter) {
  return parameter->getName().ends_with(renamedSuffix) &&
         llvm::any_of(function->decls(), [&](const Decl* declaration) {
           const auto* copy = dyn_cast<VarDecl>(declaration);
           return copy && copy->isLocalVarDecl() && copy->getType() == parameter->getType() &&
                  parameter->getName().starts_with(copy->getNameAsString() + "_");
         });
}

/// An initialiser that reads each scalar and vector of the object; nothing if it holds a union.
std::optional<std::string> membersOf(const ASTContext& context, const std::string& path,
                                     QualType type) {
  std::vector<std::pair<std::string, QualType>> parts;
  if (const ConstantArrayType* array = context.getAsConstantArrayType(type))
    for (const uint64_t index : llvm::seq(array->getZExtSize()))
      parts.emplace_back(path + "[" + std::to_string(index) + "]", array->getElementType());
  else if (type->isStructureType())
    for (const FieldDecl* field : type->getAsRecordDecl()->fields())
      parts.emplace_back(field->getName().empty() ? path : path + "." + field->getNameAsString(),
                         field->getType());
  else
    return type->isAggregateType() ? std::nullopt : std::optional(path);
  std::vector<std::string> values;
  for (const auto& [part, partType] : parts) {
    const std::optional<std::string> value = membersOf(context, part, partType);
    if (!value)
      return std::nullopt;
    values.push_back(*value);
  }
  return "{" + join(values, ", ") + "}";
}

/// A list of members is right only for the macros that their declarations were made with.
void freezeMembers(Editor& editor, QualType whole) {
  for (QualType type : typesWithin(whole)) {
    for (; type->isArrayType(); type = type->getAsArrayTypeUnsafe()->getElementType())
      if (const auto* alias = type->getAs<TypedefType>())
        editor.freeze(editor.spanOf(alias->getDecl()));
    if (const RecordDecl* record = type->getAsRecordDecl())
      editor.freeze(editor.spanOf(record));
  }
}

/// What follows the copy's declarator. It is not copied whole, because of the quirk
/// zeroed-struct-copies. Members can stay in registers, so bytes are the last resort.
std::string copyFrom(const ASTContext& context, const ParmVarDecl* parameter,
                     const std::string& received) {
  constexpr int64_t largestByMembers = 256;
  if (context.getTypeSizeInChars(parameter->getType()).getQuantity() <= largestByMembers)
    if (const std::optional<std::string> members =
            membersOf(context, received, parameter->getType()))
      return " = " + *members + ";";
  return "; for (uint clmend_byte = 0; clmend_byte < sizeof " + received +
         "; ++clmend_byte) ((uchar*)&" + parameter->getNameAsString() +
         ")[clmend_byte] = ((const uchar*)&" + received + ")[clmend_byte];";
}

} // namespace

void copyStructArguments(Editor& editor) {
  const Tree& tree = editor.tree();
  const Replacements replacements(editor);
  llvm::DenseSet<const Decl*> seen;
  for (const auto* use : tree.all<DeclRefExpr>()) {
    const auto* parameter = dyn_cast<ParmVarDecl>(use->getDecl());
    const FunctionDecl* function = tree.functionOf(use);
    if (!parameter || !parameter->getType()->isRecordType() || !function ||
        !function->doesThisDeclarationHaveABody() || isKernel(function) ||
        !mayChange(tree, function, use) || !seen.insert(parameter).second ||
        isCopiedAlready(function, parameter))
      continue;
    const size_t name = tree.nameOf(parameter);
    const Span declaration = itemAround(editor.tokens(), name);
    const std::string received = replacements.of(parameter->getName());
    editor.freeze(declaration);
    freezeMembers(editor, parameter->getType());
    editor.replace(Span::at(name), received);
    editor.insertAfter(Span::at(editor.spanOf(function->getBody()).first),
                       " " + editor.text(declaration) +
                           copyFrom(tree.context(), parameter, received));
    editor.warn(name, "copied '" + parameter->getNameAsString() +
                          "', as the driver would share it with the caller");
    editor.applyUpFront();
  }
}

} // namespace clmend
