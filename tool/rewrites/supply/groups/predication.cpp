// A work-item that would skip a meeting notes the number of the place where it would go on, and is
// idle until the others get there. So a branch becomes a sequence, a jump an assignment, and a loop
// runs while anyone is in it.
#include "analysis/counted_loop.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/supply/groups/collectives.h"
#include "rewrites/supply/groups/gathering.h"
#include "rewrites/supply/groups/idle_values.h"

namespace clmend {
namespace {

using namespace clang;
using Taking = Divergence::Taking;

class Predicator {
public:
  Predicator(Editor& editor, const Gathering& gathering)
      : editor_(editor), tree_(editor.tree()), gathering_(gathering),
        divergence_(gathering.divergence), names_(editor.tokens()), parameters_(editor) {}

  void run() {
    std::vector<const FunctionDecl*> masked = divergence_.functions();
    std::erase_if(masked, [&](const auto* each) { return !isMasked(each->getBody()); });
    std::vector<const FunctionDecl*> enteredIdle = masked;
    std::erase_if(enteredIdle, [&](const auto* each) { return !divergence_.isEnteredIdle(each); });
    const std::string variable = "uint " + waits_;
    const NameSet provided = parameters_.provide({"the state of its work-item",
                                                  [&](const auto*) { return variable + " = 0;"; },
                                                  waits_, variable, waits_},
                                                 enteredIdle);
    for (const FunctionDecl* function : masked) {
      if (!provided.contains(function->getName()))
        parameters_.declareIn(function, variable + " = 0;");
      visitFunction(function);
    }
    if (gathering_.scope == Scope::WorkGroup)
      provideScratch(editor_, parameters_, voters_);
    else
      gathering_.subGroups->provideWidth(parameters_, voters_);
    parameters_.apply();
  }

private:
  Span spanOf(const Stmt* statement) const {
    return statementSpan(tree_, editor_.tokens(), statement);
  }
  bool isMasked(const Stmt* statement) const { return divergence_.isMasked(spanOf(statement)); }
  bool startsMasked(const Stmt* statement) const {
    return divergence_.isMasked(Span::at(spanOf(statement).first));
  }

  /// A place is named by a statement: it is before a label, and after anything else.
  std::string placeOf(const Stmt* statement) {
    return std::to_string(places_.try_emplace(statement, places_.size() + 1).first->second);
  }
  static const Stmt* landingOf(const Jump& jump) {
    return isa<ContinueStmt>(jump.source) ? loopBodyOf(jump.target) : jump.target;
  }
  std::string waitFor(const Stmt* place) { return waits_ + " = " + placeOf(place) + ";"; }
  std::string resumeAt(const Stmt* place) {
    return " if (" + waits_ + " == " + placeOf(place) + ") " + waits_ + " = 0; ";
  }

  std::vector<const Jump*> waitingJumpsIn(const Stmt* statement) const {
    std::vector<const Jump*> found;
    for (const Jump* jump : waiting_)
      if (spanOf(statement).covers(Span::at(jump->from)))
        found.push_back(jump);
    return found;
  }
  template <typename Source>
  bool isAwaited(const Stmt* target) const {
    return llvm::any_of(waiting_, [&](const Jump* jump) {
      return jump->target == target && isa<Source>(jump->source);
    });
  }

  void visitFunction(const FunctionDecl* function) {
    function_ = function;
    waiting_.clear();
    for (const Jump& jump : divergence_.jumps())
      if (tree_.functionOf(jump.source) == function &&
          divergence_.takingOf(jump) == Taking::Waiting)
        waiting_.push_back(&jump);
    const QualType type = function->getReturnType();
    if (!type->isVoidType()) {
      parameters_.declareIn(function, spellType(type) + " " + result_ +
                                          (type->isRecordType() ? "" : " = " + spellZero(type)) +
                                          ";");
      editor_.insertBefore(Span::at(spanOf(function->getBody()).last()),
                           " return " + result_ + "; ");
    }
    visit(function->getBody(), !divergence_.isEnteredIdle(function));
  }

  /// Whether idle work-items skip the statement whole.
  bool isSkipped(const Stmt* statement) const {
    if (const auto* value = dyn_cast<Expr>(statement))
      return !divergence_.needsEveryone(value) && !divergence_.isShared(value);
    if (isa<AttributedStmt>(statement))
      return isSkipped(prefixedBy(statement));
    return !isa<CompoundStmt, DeclStmt, NullStmt>(statement) && !prefixedBy(statement) &&
           !divergence_.needsEveryone(statement);
  }

  /// `hasRunner` says that some work-item is not idle, unless one has jumped.
  void visit(const Stmt* statement, bool hasRunner) {
    if (const auto* label = dyn_cast<SwitchCase>(statement); label && isAwaited<SwitchStmt>(label))
      editor_.replace({spanOf(label).first, tree_.indexOf(label->getColonLoc()) + 1},
                      resumeAt(label));
    else if (isAwaited<GotoStmt>(statement))
      editor_.insertAfter(Span::at(spanOf(statement).first + 1), resumeAt(statement));

    if (isSkipped(statement))
      skip({statement});
    else if (const auto* block = dyn_cast<CompoundStmt>(statement))
      visitBlock(block, hasRunner);
    else if (const Stmt* inner = prefixedBy(statement))
      visit(inner, hasRunner);
    else if (!isMasked(statement))
      return;
    else if (const auto* declarations = dyn_cast<DeclStmt>(statement))
      guardDeclarations(editor_, divergence_, declarations);
    else if (divergence_.meets(statement))
      guardArguments(editor_, divergence_, cast<CallExpr>(statement));
    else if (const auto* exit = dyn_cast<ReturnStmt>(statement))
      returnTogether(exit);
    else if (const auto* choice = dyn_cast<IfStmt>(statement))
      visitIf(choice, hasRunner);
    else if (const auto* table = dyn_cast<SwitchStmt>(statement))
      visitSwitch(table, hasRunner);
    else if (loopBodyOf(statement))
      visitLoop(statement, hasRunner);
  }

  void visitBlock(const CompoundStmt* block, bool hasRunner) {
    std::vector<const Stmt*> run;
    for (const Stmt* statement : block->body()) {
      const bool joinsRun = isSkipped(statement) && startsMasked(statement);
      if (joinsRun)
        run.push_back(statement);
      if (!joinsRun || !waitingJumpsIn(statement).empty())
        skip(std::exchange(run, {}));
      if (!joinsRun)
        visit(statement, hasRunner);
      hasRunner &= waitingJumpsIn(statement).empty();
    }
    skip(run);
  }

  /// The arm or body of something, which may become several statements.
  void visitBraced(const Stmt* statement, bool hasRunner, const std::string& first = "",
                   const std::string& last = "") {
    const bool needsBraces = !isa<CompoundStmt>(statement) || !first.empty() || !last.empty();
    if (needsBraces)
      editor_.insertBefore(spanOf(statement), "{ " + first);
    visit(statement, hasRunner);
    if (needsBraces)
      editor_.insertAfter(spanOf(statement), last + " }");
  }

  /// Only the last of the statements may have jumps that wait.
  void skip(const std::vector<const Stmt*>& run) {
    if (run.empty())
      return;
    const Span span{spanOf(run.front()).first, spanOf(run.back()).end};
    const bool isGuarded = startsMasked(run.front());
    if (isGuarded)
      editor_.insertBefore(span, "if (!" + waits_ + ") { ");
    std::string next;
    for (const Jump* jump : waitingJumpsIn(run.back())) {
      if (next.empty() && !endsWith(run.back(), jump->source))
        next = names_.make("clmend_next");
      goIdle(*jump, next.empty() ? "" : " goto " + next + ";");
    }
    editor_.insertAfter(span, (next.empty() ? "" : " " + next + ":;") + (isGuarded ? " }" : ""));
  }

  bool endsWith(const Stmt* statement, const Stmt* inner) const {
    for (; inner != statement; inner = tree_.parentOf(inner))
      if (const auto* block = dyn_cast<CompoundStmt>(tree_.parentOf(inner));
          block ? block->body_back() != inner : !isa<IfStmt>(tree_.parentOf(inner)))
        return false;
    return true;
  }

  std::string keepResult() const {
    return function_->getReturnType()->isVoidType() ? "(" : result_ + " = (";
  }

  void goIdle(const Jump& jump, const std::string& leave) {
    const Span span = spanOf(jump.source);
    const std::string rest = waitFor(landingOf(jump)) + leave + " }";
    if (const auto* exit = dyn_cast<ReturnStmt>(jump.source); exit && exit->getRetValue()) {
      editor_.replace(Span::at(span.first), "{ " + keepResult());
      editor_.replace(Span::at(span.last()), "); " + rest);
    } else {
      editor_.replace(span, "{ " + rest);
    }
  }

  void returnTogether(const ReturnStmt* exit) {
    if (!exit->getRetValue())
      return;
    editor_.replace(Span::at(spanOf(exit).first), "{ if (!" + waits_ + ") " + keepResult());
    editor_.replace(Span::at(spanOf(exit).last()),
                    "); return " + (function_->getReturnType()->isVoidType() ? "" : result_) +
                        "; }");
  }

  void visitIf(const IfStmt* choice, bool hasRunner) {
    const Stmt* other = choice->getElse();
    if (!divergence_.branches(choice)) {
      visitBraced(choice->getThen(), hasRunner);
      if (other)
        visitBraced(other, hasRunner);
      return;
    }
    // The condition stands for the place where the other arm starts.
    editor_.replace(Span::at(spanOf(choice).first), "if (!" + waits_ + " && !");
    editor_.insertAfter(Span::at(tree_.indexOf(choice->getRParenLoc())),
                        ") " + waitFor(other ? choice->getCond() : cast<Stmt>(choice)) + " ");
    visit(choice->getThen(), false);
    if (other) {
      editor_.replace(Span::at(tree_.indexOf(choice->getElseLoc())),
                      "if (!" + waits_ + ") " + waitFor(choice) + resumeAt(choice->getCond()));
      visit(other, false);
    }
    editor_.insertAfter(spanOf(choice), resumeAt(choice));
  }

  void visitSwitch(const SwitchStmt* table, bool hasRunner) {
    const bool branches = divergence_.branches(table);
    if (branches) {
      Tokens cases;
      bool hasDefault = false;
      for (const auto* label = table->getSwitchCaseList(); label;
           label = label->getNextSwitchCase()) {
        hasDefault |= isa<DefaultStmt>(label);
        cases = concatenated(
            editor_.copy({spanOf(label).first, tree_.indexOf(label->getColonLoc()) + 1}),
            " " + waitFor(label) + " break; ", cases);
      }
      editor_.insertBefore(spanOf(table), "if (!" + waits_ + ") ");
      editor_.insertAfter(
          Span::at(tree_.indexOf(table->getRParenLoc())),
          concatenated(" { ", cases, hasDefault ? "} " : "default: " + waitFor(table) + " } "));
    }
    visitBraced(table->getBody(), hasRunner && !branches);
    if (branches || isAwaited<BreakStmt>(table))
      editor_.insertAfter(spanOf(table), resumeAt(table));
  }

  /// Whether any work-item runs, or waits for one of the places.
  std::string vote(const std::vector<const Stmt*>& places) {
    voters_.push_back(function_);
    std::string isIn = "!" + waits_;
    for (const Stmt* place : places)
      isIn += " || " + waits_ + " == " + placeOf(place);
    return gathering_.scope == Scope::WorkGroup
               ? "clmend_any_in_group(" + isIn + ", " + scratchName(editor_) + ")"
               : "clmend_any_in_warp(" + isIn + ", " + SubGroups::width + ")";
  }

  /// Returns false if nobody leaves the loop alone. Otherwise it ends with the last to leave, and
  /// the vote on that stands just before the first thing that all must do.
  bool voteInEachTurn(const Stmt* loop, std::string& atStart) {
    const auto* block = dyn_cast<CompoundStmt>(loopBodyOf(loop));
    const Stmt* next =
        !block ? loopBodyOf(loop) : *llvm::find_if(block->body(), [&](const Stmt* each) {
          return divergence_.needsEveryone(each);
        });
    bool isLeft = false;
    std::vector<const Stmt*> inside;
    for (const Jump* jump : waitingJumpsIn(loop))
      if (!spanOf(loopBodyOf(loop)).covers(spanOf(landingOf(*jump))))
        isLeft = true;
      else if (jump->from < spanOf(next).first)
        inside.push_back(landingOf(*jump));
    if (isLeft) {
      const std::string exit = "if (!" + vote(inside) + ") break; ";
      block ? editor_.insertBefore({spanOf(next).first, spanOf(block).end}, exit)
            : void(atStart = exit);
    }
    return isLeft;
  }

  void visitLoop(const Stmt* loop, bool hasRunner) {
    if (const auto* head = dyn_cast<ForStmt>(loop)) {
      if (const auto* declarations = dyn_cast_or_null<DeclStmt>(head->getInit()))
        guardDeclarations(editor_, divergence_, declarations);
      for (const Expr* part : {dyn_cast_or_null<Expr>(head->getInit()), head->getInc()})
        if (part)
          guardEffects(editor_, divergence_, part);
    }
    const Expr* condition = conditionOf(loop);
    bool repeats = true;
    if (condition)
      condition->EvaluateAsBooleanCondition(repeats, tree_.context());
    const auto* hinted = dyn_cast_or_null<AttributedStmt>(tree_.parentOf(loop));
    const Span whole = spanOf(hinted ? hinted : loop);
    std::string atStart;
    const bool votes = repeats && voteInEachTurn(loop, atStart);
    // With nobody in it, the loop's bounds may be nonsense.
    const std::optional<CountedLoop> counted = CountedLoop::of(loop);
    const bool votesFirst = repeats && !votes && !hasRunner && startsMasked(loop) &&
                            !(counted && counted->hasFewTurns(tree_));
    if (votesFirst)
      editor_.insertBefore(whole, "if (" + vote({}) + ") { ");
    visitBraced(loopBodyOf(loop), repeats ? !votes : hasRunner, atStart,
                isAwaited<ContinueStmt>(loop) ? resumeAt(loopBodyOf(loop)) : "");
    editor_.insertAfter(whole, (votesFirst ? " }" : "") +
                                   (isAwaited<BreakStmt>(loop) ? resumeAt(loop) : ""));
  }

  Editor& editor_;
  const Tree& tree_;
  const Gathering& gathering_;
  const Divergence& divergence_;
  NameMaker names_;
  ImplicitParameters parameters_;
  const std::string waits_ = waitName;
  const std::string result_ = names_.make("clmend_result");
  llvm::DenseMap<const Stmt*, size_t> places_;
  std::vector<const FunctionDecl*> voters_;
  const FunctionDecl* function_ = nullptr;
  std::vector<const Jump*> waiting_;
};

} // namespace

void predicate(Editor& editor, const Gathering& gathering) { Predicator(editor, gathering).run(); }

} // namespace clmend
