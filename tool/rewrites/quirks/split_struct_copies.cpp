// With the quirk zeroed-struct-copies, a struct must be copied whole only between buffers. With
// word-wise-copies, that holds if it is in constant memory or aligned to less than a word.
// Clang builds a compound literal in the place that wants its value, so one that lists the members
// takes the copy's place. Statement expressions serve types that have no name outside the function.
#include "edit/expressions.h"
#include "edit/functions.h"
#include "edit/object_parts.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool isInPrivateMemory(const Expr* object) {
  return spellSpace(object->getType().getAddressSpace()).empty();
}

bool isInBuffer(const Expr* object) {
  return object->getType().getAddressSpace() == LangAS::opencl_global;
}

bool isInConstantMemory(const Expr* object) {
  return object && object->getType().getAddressSpace() == LangAS::opencl_constant;
}

/// The object that a struct value is read from, if it is not made on the spot.
const Expr* objectReadBy(const Expr* value) {
  const auto* read = dyn_cast<ImplicitCastExpr>(value->IgnoreParens());
  return read && read->getCastKind() == CK_LValueToRValue &&
                 !isa<CompoundLiteralExpr>(read->getSubExpr()->IgnoreParens())
             ? read->getSubExpr()
             : nullptr;
}

class CopySplitter {
public:
  explicit CopySplitter(Editor& editor) : editor_(editor), tree_(editor.tree()) {}

  void run() {
    for (const auto* value : tree_.all<Expr>()) {
      if (!value->getType()->isRecordType() || !tree_.functionOf(value) || isSizeOperand(value))
        continue;
      if (const auto* assignment = dyn_cast<BinaryOperator>(value);
          assignment && assignment->isAssignmentOp())
        splitAssignment(assignment);
      else if (isa<ImplicitCastExpr>(value) && objectReadBy(value) && needsCopy(value))
        splitRead(objectReadBy(value));
    }
  }

private:
  static constexpr size_t mostMembers = 1024;

  bool isSizeOperand(const Stmt* node) const {
    while (node && !isa<UnaryExprOrTypeTraitExpr>(node))
      node = tree_.parentOf(node);
    return node != nullptr;
  }

  bool isSafeOnTarget(const Expr* value, const Expr* source) const {
    return editor_.isOnlyFor(quirk::wordWiseCopies) && !isInConstantMemory(source) &&
           tree_.context().getTypeAlignInChars(value->getType()).getQuantity() >= 4;
  }

  /// An assignment reads its own source, and a private argument is passed where it is.
  bool needsCopy(const Expr* read) const {
    const bool isPrivate = isInPrivateMemory(objectReadBy(read));
    const Stmt* user = parentPastParentheses(tree_, read);
    const auto* assignment = dyn_cast_or_null<BinaryOperator>(user);
    return !(assignment && assignment->isAssignmentOp()) &&
           !isSafeOnTarget(read, objectReadBy(read)) &&
           !(isa_and_nonnull<CallExpr>(user) && isPrivate) && isValueUsed(tree_, read);
  }

  std::optional<Members> membersAt(const std::string& path, const Expr* object) const {
    return membersOf(tree_.context(), path, object->getType(), mostMembers);
  }

  static std::string literalOf(const std::string& path, const Members& members) {
    return "(__typeof__((void)0, " + path + "))" + members.initialiser + ";";
  }

  void explain(const Expr* object) {
    freezeLayout(editor_, object->getType());
    editor_.applyUpFront();
    editor_.warn(editor_.spanOf(object).first,
                 "copied this '" + spellType(object->getType()) +
                     "' member by member, as the driver gets whole copies wrong");
  }

  void splitRead(const Expr* object) {
    const std::string from = names_.make("clmend_from");
    if (const std::optional<Members> members = membersAt("(*" + from + ")", object)) {
      editor_.wrap(editor_.spanOf(object), "({ __auto_type " + from + " = &",
                   "; " + literalOf("*" + from, *members) + " })");
      explain(object);
    }
  }

  void splitAssignment(const BinaryOperator* assignment) {
    const Expr* target = assignment->getLHS();
    const Expr* source = objectReadBy(assignment->getRHS());
    const bool isUsed = isValueUsed(tree_, assignment);
    if (isSafeOnTarget(target, source) ||
        (source && isInBuffer(source) && isInBuffer(target) && !isUsed))
      return;
    const std::string to = names_.make("clmend_to");
    const std::string from = names_.make("clmend_from");
    const std::optional<Members> places = membersAt("(*" + to + ")", target);
    if (!places)
      return;
    const Members values = membersAt(source ? "(*" + from + ")" : from, target).value();
    std::string steps;
    for (const auto [place, value] : llvm::zip(places->paths, values.paths))
      steps += "; " + place + " = " + value;
    editor_.wrap(editor_.spanOf(assignment), "({ __auto_type " + to + " = &",
                 steps + "; " + (isUsed ? literalOf("*" + to, *places) : "(void)0;") + " })");
    editor_.replace(Span::at(tree_.indexOf(assignment->getOperatorLoc())),
                    "; __auto_type " + from + (source ? " = &" : " = "));
    explain(target);
  }

  Editor& editor_;
  const Tree& tree_;
  NameMaker names_{editor_.tokens()};
};

} // namespace

void splitStructCopies(Editor& editor) { CopySplitter(editor).run(); }

} // namespace clmend
