// Clang copies a constant initialiser from a table, and zeroes what an initialiser leaves out.
// Clover's compiler crashes on both. Assignments do the same work.
#include "model/quirks.h"
#include "rewrites/pipeline.h"
#include "rewrites/syntax/declarations.h"
#include "rewrites/syntax/types.h"

namespace clmend {
namespace {

using namespace clang;

/// The values of an initialiser, each with the path to its place.
struct Leaves {
  std::vector<std::pair<std::string, const Expr*>> values;
  bool hasGaps = false;

  void collect(const std::string& path, const Expr* value) {
    if (const auto* literal =
            value ? dyn_cast<CompoundLiteralExpr>(value->IgnoreParenImpCasts()) : nullptr;
        literal && literal->getType()->isAggregateType())
      value = literal->getInitializer();
    const auto* list = dyn_cast_or_null<InitListExpr>(value);
    if (!value || isa<ImplicitValueInitExpr>(value)) {
      hasGaps = true;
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
      for (const auto [index, part] : llvm::enumerate(list->inits()))
        collect(path + "[" + std::to_string(index) + "]", part);
    }
  }
};

/// Through a cast, for the object or a member of it may be const.
std::string assignmentOf(const Editor& editor, const std::string& path, const Expr* value) {
  if (const auto* string = dyn_cast<StringLiteral>(value->IgnoreParens())) {
    const uint64_t size =
        editor.tree().context().getTypeSizeInChars(value->getType()).getQuantity();
    std::string code;
    for (const auto [index, letter] : llvm::enumerate(string->getBytes().take_front(size)))
      code +=
          "; ((char*)" + path + ")[" + std::to_string(index) + "] = " + std::to_string(int{letter});
    return code;
  }
  const std::string type = spellType(value->getType());
  return "; *(" + type + "*)&" + path + " = " + (isa<InitListExpr>(value) ? "(" + type + ")" : "") +
         editor.text(editor.spanOf(value));
}

void expand(Editor& editor, const VarDecl* variable, const Leaves& leaves) {
  const Tokens& tokens = editor.tokens();
  const size_t name = editor.tree().nameOf(variable);
  const Declaration declaration = Declaration::of(editor, name);
  const Span initialiser{findAhead(tokens, name, {"="}), itemAround(tokens, name).end};
  if (tokens[declaration.whole.first - 1].is("("))
    return;

  std::string code = "; CLMEND_CLEAR(" + tokens[name].text + ")";
  for (const auto& [path, value] : leaves.values)
    code += assignmentOf(editor, path, value);
  Tokens specifiers = editor.copy(declaration.specifiers);
  if (tokens[initialiser.end].is(","))
    editor.replace(Span::at(initialiser.end),
                   "; " + spell(specifiers, {0, specifiers.size()}) + " ");
  if (tokens[name + 1].is("[") && tokens[name + 2].is("]"))
    editor.insertAfter(
        Span::at(name + 1),
        std::to_string(
            editor.tree().context().getAsConstantArrayType(variable->getType())->getZExtSize()));
  editor.freeze(initialiser);
  editor.replace(initialiser, code);
  editor.warn(name, "expanded the initialiser of '" + tokens[name].text +
                        "', which would crash the driver's compiler");
  editor.applyUpFront();
}

} // namespace

void expandInitialisers(Editor& editor) {
  editor.dependOnTypes();
  if (!editor.isForced() && !editor.target().hasQuirk(quirk::initialiserCrashes))
    return;
  for (const auto* variable : editor.tree().all<VarDecl>()) {
    if (!variable->hasLocalStorage() || !variable->getType()->isAggregateType() ||
        !variable->getInit() ||
        !isa<InitListExpr, CompoundLiteralExpr, StringLiteral>(
            variable->getInit()->IgnoreParenImpCasts()))
      continue;
    Leaves leaves;
    leaves.collect(variable->getNameAsString(), variable->getInit());
    if (leaves.hasGaps || llvm::all_of(leaves.values, [&](const auto& leaf) {
          return leaf.second->isConstantInitializer(editor.tree().context(), false);
        }))
      expand(editor, variable, leaves);
  }
}

} // namespace clmend
