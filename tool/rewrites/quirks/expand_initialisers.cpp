// Clang copies a constant initialiser from a table, and zeroes what an initialiser leaves out.
// A compiler with the quirk initialiser-crashes fails on both. Assignments do the same work.
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// The values of an initialiser, each with the path to its place.
struct Leaves {
  std::vector<std::pair<std::string, const Expr*>> values;
  bool hasGaps = false;
  /// The pointers that it leaves out. See the quirk nonzero-null-pointers.
  std::vector<std::string> nulls;

  void collectNulls(const std::string& path, QualType type, uint64_t firstElement = 0) {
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

  void collect(const std::string& path, const Expr* value) {
    if (const auto* literal =
            value ? dyn_cast<CompoundLiteralExpr>(value->IgnoreParenImpCasts()) : nullptr;
        literal && literal->getType()->isAggregateType())
      value = literal->getInitializer();
    const auto* list = dyn_cast_or_null<InitListExpr>(value);
    if (!value || isa<ImplicitValueInitExpr, NoInitExpr>(value)) {
      hasGaps = true;
      if (isa_and_nonnull<ImplicitValueInitExpr>(value))
        collectNulls(path, value->getType());
    } else if (const auto* update = dyn_cast<DesignatedInitUpdateExpr>(value)) {
      collect(path, update->getBase());
      collect(path, update->getUpdater());
    } else if (!list || !list->getType()->isAggregateType() || list->isStringLiteralInit()) {
      values.emplace_back(path, list && list->isStringLiteralInit() ? list->getInit(0) : value);
    } else if (const RecordDecl* record = list->getType()->getAsRecordDecl()) {
      hasGaps |= record->isUnion();
      for (const auto [field, part] : llvm::zip(record->fields(), list->inits())) {
        const StringRef name =
            (record->isUnion() ? list->getInitializedFieldInUnion() : field)->getName();
        collect(name.empty() ? path : path + "." + name.str(), part);
      }
    } else {
      hasGaps |= list->hasArrayFiller();
      collectNulls(path, list->getType(), list->getNumInits());
      for (const auto [index, part] : llvm::enumerate(list->inits()))
        collect(path + "[" + std::to_string(index) + "]", part);
    }
  }
};

/// For a type that may have no name here. The comma takes the qualifiers off.
std::string typeOf(const std::string& path) { return "__typeof__((void)0, " + path + ")"; }

/// Through a cast, for the object or a member of it may be const.
std::string placeOf(const std::string& path, const std::string& type) {
  return "*(" + type + "*)&" + path;
}

std::vector<std::string> assignmentsOf(const Editor& editor, const std::string& path,
                                       const Expr* value) {
  if (const auto* string = dyn_cast<StringLiteral>(value->IgnoreParens())) {
    const uint64_t size =
        editor.tree().context().getTypeSizeInChars(value->getType()).getQuantity();
    std::vector<std::string> code;
    for (const auto [index, letter] : llvm::enumerate(string->getBytes().take_front(size)))
      code.push_back("((char*)" + path + ")[" + std::to_string(index) +
                     "] = " + std::to_string(int{letter}));
    return code;
  }
  const std::string type = isNumeric(value->getType()) ? spellType(value->getType()) : typeOf(path);
  const bool isList = isa<InitListExpr>(value);
  return {placeOf(path, type) + " = " + (isList ? "(" + type + ")" : "") +
          editor.text(editor.spanOf(value))};
}

/// Writes out a length that the initialiser gave. Returns false if its place is in a typedef.
bool spellLength(Editor& editor, const VarDecl* variable) {
  if (!variable->getTypeSourceInfo()->getType()->isIncompleteArrayType())
    return true;
  size_t open = editor.tree().nameOf(variable) + 1;
  while (editor.token(open).is(")"))
    ++open;
  if (!editor.token(open).is("["))
    return false;
  editor.insertAfter(
      Span::at(open),
      std::to_string(
          editor.tree().context().getAsConstantArrayType(variable->getType())->getZExtSize()));
  return true;
}

void expand(Editor& editor, NameMaker& names, const DeclStmt* statement, const VarDecl* variable,
            const Leaves& leaves) {
  if (!spellLength(editor, variable))
    return;
  const std::string name = variable->getNameAsString();
  const Span value = editor.spanOf(variable->getInit());
  const Span initialiser{value.first - 1, value.end};
  std::vector<std::string> steps = {"clmend_zero((__private uchar*)&" + name + ", sizeof " + name +
                                    ")"};
  for (const std::string& path : leaves.nulls)
    steps.push_back(placeOf(path, typeOf(path)) + " = 0");
  for (const auto& [path, leaf] : leaves.values)
    llvm::append_range(steps, assignmentsOf(editor, path, leaf));

  // Where the declaration cannot end here, the steps initialise one more declarator.
  const bool canEnd = editor.token(initialiser.end).is(";") &&
                      !isa_and_nonnull<ForStmt>(editor.tree().parentOf(statement));
  editor.freeze(initialiser);
  editor.replace(initialiser, canEnd ? "; " + join(steps, "; ")
                                     : ", *" + names.make("clmend_filled_" + name) + " = (" +
                                           join(steps, ", ") + ", (__private void*)0)");
  editor.warn(editor.tree().nameOf(variable), "expanded the initialiser of '" + name +
                                                  "', which would crash the driver's compiler");
  editor.applyUpFront();
}

} // namespace

void expandInitialisers(Editor& editor) {
  editor.dependOnTypes();
  NameMaker names(editor.tokens());
  for (const auto* statement : editor.tree().all<DeclStmt>())
    for (const Decl* declaration : statement->decls()) {
      const auto* variable = dyn_cast<VarDecl>(declaration);
      if (!variable || !variable->hasLocalStorage() || !variable->getType()->isAggregateType() ||
          !variable->getInit() ||
          !isa<InitListExpr, CompoundLiteralExpr, StringLiteral>(
              variable->getInit()->IgnoreParenImpCasts()))
        continue;
      Leaves leaves;
      leaves.collect(variable->getNameAsString(), variable->getInit());
      if (leaves.hasGaps || llvm::all_of(leaves.values, [&](const auto& leaf) {
            return leaf.second->isConstantInitializer(editor.tree().context(), false);
          }))
        expand(editor, names, statement, variable, leaves);
    }
}

} // namespace clmend
