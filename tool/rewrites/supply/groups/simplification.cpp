// One step towards the form that predication takes. What is copied keeps its inner statements as
// they were, for the next step.
#include "edit/declarations.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/supply/groups/gathering.h"

namespace clmend {
namespace {

using namespace clang;

class Simplifier {
public:
  Simplifier(Editor& editor, const Divergence& divergence, bool heedsMasks)
      : editor_(editor), divergence_(divergence), names_(editor.tokens()), heedsMasks_(heedsMasks) {
  }

  void run() {
    for (const FunctionDecl* function : divergence_.functions())
      visit(function->getBody());
  }

private:
  bool branches(const Stmt* statement) const {
    return heedsMasks_ && divergence_.branches(statement);
  }

  void visit(const Stmt* statement) {
    if (!meets(statement) || (heedsMasks_ && !divergence_.isMasked(spanOf(statement))))
      return;
    const auto* choice = dyn_cast<IfStmt>(statement);
    if (const auto* value = dyn_cast<Expr>(statement)) {
      if (!isPlainMeeting(value))
        hoist(statement, value);
    } else if (const auto* exit = dyn_cast<ReturnStmt>(statement)) {
      hoist(statement, exit->getRetValue());
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      visitDeclarations(declarations);
    } else if (loopBodyOf(statement)) {
      visitLoop(statement);
    } else if (meets(conditionOf(statement))) {
      hoist(statement, conditionOf(statement));
    } else if (choice && choice->getElse() && !meets(choice->getElse()) && branches(choice)) {
      swapArms(choice);
    } else {
      for (const Stmt* child : statement->children())
        visit(child);
    }
  }

  Span spanOf(const Stmt* statement) const {
    return statementSpan(editor_.tree(), editor_.tokens(), statement);
  }
  bool meets(const Stmt* node) const {
    return node && divergence_.holdsMeeting(editor_.spanOf(node));
  }
  Tokens copyOf(const Expr* value) const { return editor_.copy(editor_.spanOf(value)); }

  bool isPlainMeeting(const Expr* value) const {
    const auto* call = dyn_cast<CallExpr>(value->IgnoreImpCasts());
    return call && divergence_.meets(call) &&
           llvm::none_of(call->arguments(), [&](const Expr* argument) { return meets(argument); });
  }

  void visitDeclarations(const DeclStmt* declarations) {
    for (const Decl* declaration : declarations->decls())
      if (const auto* variable = dyn_cast<VarDecl>(declaration);
          variable && meets(variable->getInit()) && !isPlainMeeting(variable->getInit())) {
        const auto written = Declaration::of(editor_, editor_.tree().nameOf(variable));
        written.declarators.size() > 1 ? written.split(editor_)
                                       : hoist(declarations, variable->getInit());
        return;
      }
  }

  /// Those with no meeting ahead finish first, as they would while the others wait in a barrier.
  void swapArms(const IfStmt* choice) {
    editor_.replace(spanOf(choice),
                    concatenated("if (!(", copyOf(choice->getCond()), ")) { ",
                                 editor_.copy(spanOf(choice->getElse())), " } else { ",
                                 editor_.copy(spanOf(choice->getThen())), " }"));
  }

  void visitLoop(const Stmt* loop) {
    const auto* counted = dyn_cast<ForStmt>(loop);
    const Stmt* start = counted ? counted->getInit() : nullptr;
    const Expr* step = counted ? counted->getInc() : nullptr;
    const Expr* condition = conditionOf(loop);
    if (!meets(start) && !meets(step) && !meets(condition) && !branches(loop)) {
      visit(loopBodyOf(loop));
      return;
    }
    const Tokens exit =
        condition ? concatenated("if (!(", copyOf(condition), ")) break; ") : Tokens();
    const Tokens first = start ? editor_.copy(spanOf(start)) : tokenise(";");
    Tokens head;
    if (isa<DoStmt>(loop) || meets(step)) {
      const std::string again = names_.make("clmend_again");
      head =
          concatenated("for (int " + again + " = 0;; " + again + " = 1) { if (" + again + ") { ",
                       step ? concatenated(copyOf(step), "; } ", exit) : concatenated(exit, "} "));
      head = start ? concatenated(first, " ", head) : head;
    } else {
      const Tokens rest = concatenated("; ", step ? copyOf(step) : Tokens(), ") { ", exit);
      head =
          meets(start) ? concatenated(first, " for (;", rest) : concatenated("for (", first, rest);
    }
    // A hint to unroll goes, as the count of turns is no longer to be seen.
    const auto* hinted = dyn_cast_or_null<AttributedStmt>(editor_.tree().parentOf(loop));
    editor_.replace(spanOf(hinted ? hinted : loop),
                    concatenated("{ ", head, editor_.copy(spanOf(loopBodyOf(loop))), " } }"));
  }

  void hoist(const Stmt* statement, const Expr* value) {
    Tokens before;
    const Tokens rest = lowered(value, before);
    const Span whole = spanOf(statement);
    const Span part = editor_.spanOf(value);
    const bool isOnlyValue = statement == value && rest.size() == 1;
    const Tokens code = isOnlyValue ? before
                                    : concatenated(before, editor_.copy({whole.first, part.first}),
                                                   rest, editor_.copy({part.end, whole.end}));
    editor_.replace(whole, isa<DeclStmt>(statement) ? code : concatenated("{ ", code, " }"));
  }

  /// What is left of the expression once `before` has its meetings, and all that must precede them.
  Tokens lowered(const Expr* value, Tokens& before) {
    if (!meets(value))
      return copyOf(value);
    const auto* binary = dyn_cast<BinaryOperator>(value);
    const auto* choice = dyn_cast<ConditionalOperator>(value);
    if (binary && binary->isCommaOp()) {
      const Tokens left = lowered(binary->getLHS(), before);
      if (!divergence_.meets(binary->getLHS()))
        llvm::append_range(before, concatenated("(void)(", left, "); "));
      return lowered(binary->getRHS(), before);
    }
    if (binary && binary->isLogicalOp() && lanesOf(binary->getType()) == 1 &&
        meets(binary->getRHS()))
      return loweredJoin(binary, before);
    if (choice && lanesOf(choice->getCond()->getType()) == 1 &&
        (meets(choice->getTrueExpr()) || meets(choice->getFalseExpr())))
      return loweredChoice(choice, before);
    if (const auto* block = dyn_cast<StmtExpr>(value))
      return loweredBlock(block, before);
    Tokens rest = withLoweredParts(value, before);
    if (!divergence_.meets(value))
      return rest;
    if (value->getType()->isVoidType()) {
      llvm::append_range(before, concatenated(rest, "; "));
      return tokenise("(void)0");
    }
    return tokenise(declare(spellType(value->getType()), concatenated(" = ", rest), before));
  }

  Tokens withLoweredParts(const Expr* value, Tokens& before) {
    const auto* list = dyn_cast<InitListExpr>(value);
    std::map<Span, const Expr*> parts;
    for (const Stmt* child :
         (list && list->getSyntacticForm() ? list->getSyntacticForm() : value)->children())
      if (meets(child) &&
          !(divergence_.meets(value) && child == cast<CallExpr>(value)->getCallee()))
        parts.emplace(editor_.spanOf(child), cast<Expr>(child));
    const Span whole = editor_.spanOf(value);
    Tokens rest;
    size_t next = whole.first;
    for (const auto& [span, part] : parts) {
      llvm::append_range(rest, editor_.copy({next, span.first}));
      llvm::append_range(rest, lowered(part, before));
      next = span.end;
    }
    return concatenated(rest, editor_.copy({next, whole.end}));
  }

  std::string declare(const std::string& type, const Tokens& initialiser, Tokens& before) {
    std::string name = names_.make("clmend_met");
    llvm::append_range(before, concatenated(type + " " + name, initialiser, "; "));
    return name;
  }

  /// "" for void.
  std::string declareResult(const Expr* value, Tokens& before) {
    return value->getType()->isVoidType() ? "" : declare(spellType(value->getType()), {}, before);
  }

  Tokens loweredJoin(const BinaryOperator* join, Tokens& before) {
    const Tokens left = lowered(join->getLHS(), before);
    const std::string name = declare("int", concatenated(" = (", left, ") != 0"), before);
    llvm::append_range(before, concatenated(join->getOpcode() == BO_LAnd ? "if (" : "if (!",
                                            name + ") " + name + " = (", copyOf(join->getRHS()),
                                            ") != 0; "));
    return tokenise(name);
  }

  Tokens loweredChoice(const ConditionalOperator* choice, Tokens& before) {
    const Tokens condition = lowered(choice->getCond(), before);
    const std::string name = declareResult(choice, before);
    const std::string assign = name.empty() ? "(" : name + " = (";
    llvm::append_range(before,
                       concatenated("if (", condition, ") " + assign, copyOf(choice->getTrueExpr()),
                                    "); else " + assign, copyOf(choice->getFalseExpr()), "); "));
    return tokenise(name.empty() ? "(void)0" : name);
  }

  Tokens loweredBlock(const StmtExpr* block, Tokens& before) {
    const std::string name = declareResult(block, before);
    const Span whole = editor_.spanOf(block->getSubStmt());
    if (name.empty()) {
      llvm::append_range(before, editor_.copy(whole));
      return tokenise("(void)0");
    }
    const Span last =
        editor_.spanOf(cast<ValueStmt>(block->getSubStmt()->getStmtExprResult())->getExprStmt());
    llvm::append_range(before,
                       concatenated(editor_.copy({whole.first, last.first}), name + " = (",
                                    editor_.copy(last), ")", editor_.copy({last.end, whole.end})));
    return tokenise(name);
  }

  Editor& editor_;
  const Divergence& divergence_;
  NameMaker names_;
  bool heedsMasks_;
};

} // namespace

void simplify(Editor& editor, const Divergence& divergence) {
  Simplifier(editor, divergence, true).run();
}

void separateMeetings(Editor& editor, const Divergence& divergence) {
  Simplifier(editor, divergence, false).run();
}

} // namespace clmend
