// A group that is larger than the driver's. If its work-items share nothing, it is just cut into
// smaller groups. Otherwise each of the driver's work-items stands for several: it goes through the
// frame once, and through each stretch between barriers once for each of them, in turn.
#include "analysis/call_graph.h"
#include "analysis/counted_loop.h"
#include "analysis/kernel_facts.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"
#include "rewrites/launch/turn_variables.h"
#include "rewrites/supply/groups/gathering.h"

namespace clmend {
namespace {

using namespace clang;
using Stretch = Stretches::Stretch;

/// Whether the driver's groups span more work-items than some group of the host's has.
bool hasAbsentees(const Refit& refit) {
  return refit.isUneven ||
         volumeOf(refit.slices()) * volumeOf(refit.driverGroup) != volumeOf(refit.group);
}

class Folder {
public:
  Folder(Editor& editor, const Divergence& divergence, NameMaker& names,
         const FunctionDecl* function)
      : editor_(editor), tree_(editor.tree()), divergence_(divergence), names_(names),
        function_(function), stretches_(editor, divergence, function),
        variables_(editor, names, function) {}

  void run() {
    for (const Stmt* body : stretches_.unbraced())
      editor_.insertBefore(spanOf(body), "{ ");
    for (const auto* call : tree_.all<CallExpr>())
      if (tree_.functionOf(call) == function_ && divergence_.meets(call) &&
          definitionCalledBy(call))
        variables_.spreadCall(call);
    std::string prologue =
        std::string("const uint ") + turnName + " = 0; " + variables_.spreadParameters();
    if (isKernel(function_) && editor_.needsRemedy(quirk::loopingSpareLanes))
      prologue.insert(0, "if (clmend_drivers_spare_lane()) return; ");
    if (!function_->getReturnType()->isVoidType()) {
      for (const FunctionDecl* each : function_->redecls())
        appendItem(editor_, parametersOpen(editor_, each),
                   declarationOf(editor_, function_, variables_.arrayOf(results)));
      editor_.insertBefore(Span::at(spanOf(function_->getBody()).last()),
                           " " + frameReturn() + " ");
    }
    const ControlFlow flow(tree_, editor_.tokens(), statementsByFunction(tree_)[function_]);
    for (const Jump& jump : flow.jumps)
      divert(jump, prologue);
    for (const Stretch& stretch : stretches_.all())
      repeat(stretch);
    for (const Stmt* body : llvm::reverse(stretches_.unbraced()))
      editor_.insertAfter(spanOf(body), " }");
    ImplicitParameters parameters(editor_);
    parameters.declareIn(function_, prologue);
    parameters.apply();
  }

private:
  static constexpr const char* results = "clmend_results";

  /// What a stretch needs for the jumps that leave it or pass over it.
  struct Exits {
    /// Where a work-item's turn ends.
    std::string label;
    std::string before;
    std::string guard;
    std::string after;
  };

  Span spanOf(const Stmt* statement) const {
    return statementSpan(tree_, editor_.tokens(), statement);
  }

  /// A helper keeps its type, though its caller reads only the array.
  std::string frameReturn() const {
    return function_->getReturnType()->isVoidType() ? "return;"
                                                    : std::string("return ") + results + "[0];";
  }

  void divert(const Jump& jump, std::string& prologue) {
    const Stretch* from = stretches_.around(jump.from);
    const Stretch* to = stretches_.around(spanOf(jump.target).first);
    if (from == to && (from || isa<SwitchStmt>(jump.source)))
      return;
    const bool isByAll = divergence_.holdsMeeting(jump.extent);
    if (!from || to || (!isByAll && jump.to <= jump.from))
      return editor_.refuse(jump.from, "work-items cannot take turns at this jump");

    Exits& exits = exits_[from];
    if (exits.label.empty())
      exits.label = names_.make("clmend_end_of_turn");
    const std::string leave = (isByAll ? takeTogether(jump, exits) : takeAlone(jump, prologue)) +
                              " goto " + exits.label + "; }";
    const Span span = spanOf(jump.source);
    if (const auto* exit = dyn_cast<ReturnStmt>(jump.source); exit && exit->getRetValue()) {
      editor_.replace(Span::at(span.first),
                      function_->getReturnType()->isVoidType()
                          ? "{ ("
                          : std::string("{ ") + results + "[" + turnName + "] = (");
      editor_.replace(Span::at(span.last()), "); " + leave);
    } else {
      editor_.replace(span, "{ " + leave);
    }
  }

  /// The jump passes a barrier, so all take it, and the frame does once their turns are over.
  std::string takeTogether(const Jump& jump, Exits& exits) {
    const std::string flag = names_.make("clmend_jumps");
    exits.before += "bool " + flag + " = false; ";
    exits.after +=
        " if (" + flag + ") " +
        (isa<ReturnStmt>(jump.source) ? frameReturn() : editor_.text(spanOf(jump.source)));
    return flag + " = true;";
  }

  /// The work-item sits out the stretches that the jump passes over.
  std::string takeAlone(const Jump& jump, std::string& prologue) {
    const auto isPassed = [&](const Stretch& each) {
      return jump.from < each.span.first && each.span.first < jump.to;
    };
    if (llvm::none_of(stretches_.all(), isPassed))
      return "";
    const std::string flags = names_.make("clmend_has_left");
    const std::string flag = flags + "[" + turnName + "]";
    for (const Stretch& stretch : llvm::make_filter_range(stretches_.all(), isPassed))
      exits_[&stretch].guard += "if (!" + flag + ") ";
    const std::string clearing = variables_.eachTurn() + flag + " = false; ";
    prologue += "bool " + variables_.arrayOf(flags) + ";" + clearing;
    if (isa<GotoStmt>(jump.source))
      editor_.insertAfter(Span::at(jump.to + 1), clearing);
    else if (isa<BreakStmt>(jump.source))
      editor_.insertAfter(spanOf(jump.target), clearing);
    return flag + " = true;";
  }

  void repeat(const Stretch& stretch) {
    if (llvm::all_of(stretch.statements, llvm::IsaPred<NullStmt>))
      return;
    const Exits& exits = exits_[&stretch];
    // A label cannot stand before a declaration.
    const std::string start = editor_.token(stretch.span.first - 1).is(":") ? "; " : "";
    editor_.insertBefore(
        stretch.span,
        concatenated(start + variables_.spreadVariablesOf(stretch) + exits.before,
                     variables_.eachTurnUnrolled(),
                     hasAbsentees(editor_.refit()) ? " if (clmend_is_present()) " : " ",
                     exits.guard + "{ "));
    editor_.insertAfter(stretch.span,
                        (exits.label.empty() ? "" : " " + exits.label + ":;") + " }" + exits.after);
  }

  Editor& editor_;
  const Tree& tree_;
  const Divergence& divergence_;
  NameMaker& names_;
  const FunctionDecl* function_;
  Stretches stretches_;
  TurnVariables variables_;
  std::map<const Stretch*, Exits> exits_;
};

/// What only the driver's own groups can do.
void refuseDriversCollectives(Editor& editor) {
  const Tree& tree = editor.tree();
  for (const auto* call : tree.all<CallExpr>())
    if (const std::string name = builtinName(tree, call); contains(name, "sub_group"))
      return editor.refuse(editor.spanOf(call).first,
                           "the driver's sub-groups would differ in a smaller group; --enable "
                           "supply-sub-groups gives the kernel others");
    else if (name.starts_with("work_group_") && name != "work_group_barrier")
      return editor.refuse(editor.spanOf(call).first,
                           "'" + name + "' needs the driver's whole group");
  for (const auto* assembly : tree.all<GCCAsmStmt>())
    for (const char* sign : {"bar", "sync", "shfl", "vote", "lane", "activemask", "permute", "dpp"})
      if (assembly->getAsmString()->getBytes().contains(sign))
        return editor.refuse(editor.spanOf(assembly).first,
                             "this assembly may need the driver's whole group");
}

void refuseTangledMeetings(Editor& editor, const Divergence& divergence) {
  if (editor.subject().job.disable.contains(rewrite::gatherWorkItems) &&
      !divergence.strays().empty())
    return editor.refuse(editor.spanOf(divergence.strays()[0].meeting).first,
                         "not every work-item may get here, and '" +
                             std::string(rewrite::gatherWorkItems) + "' is disabled");
  for (const Stmt* node : divergence.statements())
    if (const auto* call = dyn_cast<CallExpr>(node); call && isBarrier(editor.tree(), call))
      for (const Expr* argument : call->arguments())
        if (argument->HasSideEffects(editor.tree().context()))
          return editor.refuse(editor.spanOf(argument).first,
                               "a barrier's argument must have no effect");
  for (const Stmt* node : divergence.statements())
    if (isa<BinaryConditionalOperator, GenericSelectionExpr, ChooseExpr, UnaryExprOrTypeTraitExpr,
            AsmStmt>(node) &&
        divergence.holdsMeeting(editor.spanOf(node)))
      return editor.refuse(editor.spanOf(node).first,
                           "work-items cannot take turns at a barrier in such an expression");
}

/// The work-items that take turns share one ration; see the quirk limited-loop-turns.
void warnOfRationedLoops(Editor& editor, const Divergence& divergence) {
  if (!editor.target().hasQuirk(quirk::abandonedLoops))
    return;
  for (const auto* loop : editor.tree().all<Stmt>()) {
    const Span span = editor.spanOf(loop);
    if (!loopBodyOf(loop) || divergence.holdsMeeting(span) || editor.token(span.first).isInLibrary)
      continue;
    if (const auto counted = CountedLoop::of(loop);
        !counted || !counted->hasFewTurns(editor.tree()))
      return editor.alarm(span.first, "this driver leaves all loops after 65,535 turns, which " +
                                          std::to_string(volumeOf(editor.refit().slices())) +
                                          " work-items now share");
  }
}

bool sharesMemory(const Editor& editor, const FunctionDecl* kernel) {
  return editor.refit().movesLocals ||
         llvm::any_of(editor.tree().all<VarDecl>(), isLocalVariable) ||
         llvm::any_of(kernel->parameters(), [](const ParmVarDecl* parameter) {
           return parameter->getType()->isPointerType() &&
                  parameter->getType()->getPointeeType().getAddressSpace() == LangAS::opencl_local;
         });
}

} // namespace

void foldWorkItems(Editor& editor) {
  const FunctionDecl* kernel = editor.refit().shrinksGroups() ? refittedKernel(editor) : nullptr;
  if (!kernel)
    return;
  const Tree& tree = editor.tree();
  refuseDriversCollectives(editor);
  std::vector<const CallExpr*> barriers = tree.all<CallExpr>();
  std::erase_if(barriers, [&](const CallExpr* call) { return !isBarrier(tree, call); });
  editor.terms().isFolded = !barriers.empty() || sharesMemory(editor, kernel);
  if (!editor.terms().isFolded) {
    ImplicitParameters parameters(editor);
    if (hasAbsentees(editor.refit()))
      parameters.declareIn(kernel, "if (!clmend_is_present()) return;");
    return parameters.apply();
  }

  const Divergence divergence(tree, editor.tokens(), Scope::WorkGroup, barriers);
  refuseTangledMeetings(editor, divergence);
  std::vector<const FunctionDecl*> functions = divergence.functions();
  if (!llvm::is_contained(functions, kernel))
    functions.push_back(kernel);
  separateMeetings(editor, divergence);
  if (editor.edits().empty())
    prepareForFolding(editor, divergence, functions);
  if (!editor.edits().empty())
    return editor.runAgain();

  warnOfRationedLoops(editor, divergence);
  NameMaker names(editor.tokens());
  for (const FunctionDecl* function : functions)
    Folder(editor, divergence, names, function).run();
  // A driver that allows only one work-item may do so because of the barriers.
  if (volumeOf(editor.refit().driverGroup) == 1)
    for (const CallExpr* barrier : barriers)
      editor.replace(editor.spanOf(barrier), "(void)0");
}

} // namespace clmend
