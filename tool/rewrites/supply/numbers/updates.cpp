// `x op= y` becomes `x = x op (y)`. Where that would repeat a side effect, or read `x` before a
// call in `y` changes it, temporaries come first.
#include "edit/expressions.h"
#include "edit/functions.h"
#include "rewrites/supply/numbers/steps.h"

namespace clmend {
namespace {

using namespace clang;

class Update {
public:
  Update(Editor& editor, NameMaker& names, const Expr* whole, const Expr* target)
      : editor_(editor), names_(names), whole_(whole), target_(target) {}

  void spellOut(const CompoundAssignOperator* assignment) {
    const Expr* operand = assignment->getRHS();
    const std::string operation = " " + assignment->getOpcodeStr().drop_back().str() + " ";
    if (!hasEffects(operand) && !hasEffects(target_)) {
      editor_.replace(Span::at(editor_.tree().indexOf(assignment->getOperatorLoc())),
                      concatenated("= ", copyOf(target_), operation));
      if (const Span span = editor_.spanOf(operand); !isPrimary(editor_.tokens(), span)) {
        editor_.insertAfter(Span::at(span.first - 1), "(");
        editor_.insertAfter(editor_.spanOf(assignment), ")");
      }
      return;
    }
    // In Clang's order: the operand, then the address.
    const std::string value = declare(spellType(operand->getType()), copyOf(operand));
    const Tokens object = stableTarget();
    replaceWith(concatenated(object, " = ", object, operation, value));
  }

  void spellOut(const UnaryOperator* step) {
    const std::string change = step->isIncrementOp() ? " + 1" : " - 1";
    const Tokens object = stableTarget();
    if (step->isPrefix() || !isValueUsed(editor_.tree(), step)) {
      replaceWith(concatenated(object, " = ", object, change));
      return;
    }
    const std::string old = declare(spellType(step->getType()), object);
    replaceWith(concatenated(object, " = ", old, change, "; ", old));
  }

private:
  bool hasEffects(const Expr* value) const {
    return value->HasSideEffects(editor_.tree().context());
  }
  Tokens copyOf(const Expr* value) const { return editor_.copy(editor_.spanOf(value)); }

  template <typename Type>
  std::string declare(const Type& type, const Tokens& value) {
    std::string name = names_.make("clmend_once");
    llvm::append_range(temporaries_, concatenated(type, " " + name, " = ", value, "; "));
    return name;
  }

  /// The addresses and indices with side effects that an object is reached through, in order.
  void findUnstable(const Expr* part, std::vector<const Expr*>& found) const {
    const auto* decay = dyn_cast<ImplicitCastExpr>(part);
    if (part->isGLValue() && !isa<CompoundLiteralExpr>(part)) {
      for (const Stmt* child : part->children())
        findUnstable(cast<Expr>(child), found);
    } else if (decay && decay->getCastKind() == CK_ArrayToPointerDecay) {
      findUnstable(decay->getSubExpr(), found);
    } else if (hasEffects(part)) {
      found.push_back(part);
    }
  }

  /// The target in a form that can be evaluated twice.
  Tokens stableTarget() {
    std::vector<const Expr*> unstable;
    findUnstable(target_, unstable);
    const Span target = editor_.spanOf(target_);
    Tokens object;
    size_t next = target.first;
    for (const Expr* part : unstable) {
      const Span span = editor_.spanOf(part);
      const Tokens value = concatenated("(", copyOf(part), ")");
      // A pointer's type may have no name. The sum leaves out the space that it was loaded from.
      const std::string name = part->getType()->isPointerType()
                                   ? declare(concatenated("__typeof__(", value, " + 0)"), value)
                                   : declare(spellType(part->getType()), value);
      llvm::append_range(object, concatenated(editor_.copy({next, span.first}), name));
      next = span.end;
    }
    return concatenated(object, editor_.copy({next, target.end}));
  }

  /// The copies hold any inner updates as they were, for the next run.
  void replaceWith(const Tokens& assignment) {
    editor_.replace(editor_.spanOf(whole_),
                    temporaries_.empty() ? concatenated("(", assignment, ")")
                                         : concatenated("({ ", temporaries_, assignment, "; })"));
  }

  Editor& editor_;
  NameMaker& names_;
  const Expr* whole_;
  const Expr* target_;
  Tokens temporaries_;
};

} // namespace

void spellOutUpdates(Editor& editor, const NumberFormat& format) {
  NameMaker names(editor.tokens());
  for (const auto* assignment : editor.tree().all<CompoundAssignOperator>())
    if (format.is(assignment->getType()) || format.is(assignment->getComputationResultType()))
      Update(editor, names, assignment, assignment->getLHS()).spellOut(assignment);
  for (const auto* step : editor.tree().all<UnaryOperator>())
    if (step->isIncrementDecrementOp() && format.is(step->getType()))
      Update(editor, names, step, step->getSubExpr()).spellOut(step);
}

} // namespace clmend
