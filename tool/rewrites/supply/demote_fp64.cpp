// Computes in float what was written in double. A double that has an address keeps its 64 bits, as
// a ulong, so buffers, structs and arguments look the same to the host.
#include "analysis/call_graph.h"
#include "analysis/double_storage.h"
#include "analysis/uses.h"
#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/double_constants.h"

namespace clmend {
namespace {

using namespace clang;

class Demoter {
public:
  explicit Demoter(Editor& editor) : editor_(editor), tree_(editor.tree()), storage_(tree_) {}

  void run() {
    declareFloats();
    checkSignatures();
    for (const auto* variable : tree_.all<VarDecl>())
      if (variable->getInit() && variable->hasGlobalStorage())
        foldDoubles(editor_, variable->getInit());
      else if (variable->getInit() && storage_.keepsBits(variable))
        initialise(variable->getInit());
    for (const auto* declaration : tree_.all<Decl>())
      foldDoublesInLengths(editor_, declaration);
    for (const auto* result : tree_.all<ReturnStmt>())
      if (result->getRetValue() && storage_.keepsBits(tree_.functionOf(result)))
        store(result->getRetValue());
    for (const auto* expression : tree_.all<Expr>())
      if (!isInConstant(expression))
        demote(expression);
    for (size_t index = 0; index < editor_.tokens().size(); ++index)
      if (needsDouble(tree_, editor_.tokens(), index) && !respelled_.contains(index))
        respell(index);
  }

private:
  void declareFloats() {
    for (const auto* declaration : tree_.all<DeclaratorDecl>()) {
      const auto* function = dyn_cast<FunctionDecl>(declaration);
      const QualType type = function ? function->getReturnType() : declaration->getType();
      if (isa<VarDecl, FunctionDecl>(declaration) && isDouble(type) &&
          !storage_.keepsBits(declaration))
        makeFloat(tree_.indexOf(declaration->getTypeSpecStartLoc()), type);
    }
  }

  /// Other units take every double that is passed by value for a float.
  void checkSignatures() {
    const Company company = editor_.subject().company;
    if (company == Company::None || (company == Company::Unknown && !kernelsOf(tree_).empty()))
      return;
    for (const auto* function : tree_.all<FunctionDecl>())
      if (function->isExternallyVisible() && !isKernel(function) &&
          !function->getName().starts_with("clmend_") &&
          (storage_.keepsBits(function) ||
           llvm::any_of(function->parameters(), [&](const ParmVarDecl* parameter) {
             return isDouble(parameter->getType()) && storage_.keepsBits(parameter);
           })))
        editor_.refuse(tree_.nameOf(function),
                       "this function needs the bits of a double, but another unit would pass it a "
                       "float; make it static");
  }

  void makeFloat(size_t word, QualType type) {
    while (editor_.token(word).is("const", "volatile"))
      --word;
    if (respelled_.insert(word).second)
      editor_.replace(Span::at(word), "float" + lanesText(type));
  }

  bool isInConstant(const Stmt* node) const {
    while (tree_.parentOf(node))
      node = tree_.parentOf(node);
    return tree_.variableInitialisedBy(node) &&
           tree_.variableInitialisedBy(node)->hasGlobalStorage();
  }

  /// Whether the value comes as a double's bits, before anything narrows it.
  bool givesBits(const Expr* value) const {
    if (!isDouble(value->getType()))
      return false;
    if (const auto* cast = dyn_cast<CastExpr>(value))
      return cast->getCastKind() == CK_LValueToRValue && storage_.keepsBits(cast->getSubExpr());
    if (const auto* assignment = dyn_cast<BinaryOperator>(value))
      return assignment->isAssignmentOp() && storage_.keepsBits(assignment->getLHS());
    if (const auto* call = dyn_cast<CallExpr>(value))
      return builtinName(tree_, call).starts_with("vload") ||
             (call->getDirectCallee() && storage_.keepsBits(call->getDirectCallee()));
    // A swizzle that repeats a lane reads its vector with no cast.
    if (const auto* swizzle = dyn_cast<ExtVectorElementExpr>(value))
      return swizzle->isPRValue() && (swizzle->isArrow() || storage_.keepsBits(swizzle->getBase()));
    return isa<MemberExpr>(value) && value->isPRValue();
  }

  /// Makes the value a double's bits. A plain copy keeps them all.
  void store(const Expr* value) {
    const Expr* inner = value->IgnoreParens();
    const auto* choice = dyn_cast<ConditionalOperator>(inner);
    const auto* cast = dyn_cast<CStyleCastExpr>(inner);
    if (givesBits(inner)) {
      stored_.insert(inner);
    } else if (choice && lanesOf(choice->getCond()->getType()) == 1) {
      store(choice->getTrueExpr());
      store(choice->getFalseExpr());
    } else if (cast && cast->getCastKind() == CK_NoOp) {
      stored_.insert(cast);
      store(cast->getSubExpr());
    } else {
      const std::string type = "float" + lanesText(value->getType());
      const bool isConverted =
          !isDouble(value->IgnoreImpCasts()->getType()) ||
          lanesOf(value->IgnoreImpCasts()->getType()) != lanesOf(value->getType());
      editor_.wrap(editor_.spanOf(value),
                   "clmend_widen_float(" + (isa<InitListExpr>(value) ? "(" + type + ")"
                                            : isConverted            ? "(" + type + ")("
                                                                     : ""),
                   isConverted && !isa<InitListExpr>(value) ? "))" : ")");
    }
  }

  void initialise(const Expr* value) {
    const auto* list = dyn_cast<InitListExpr>(value);
    if (list && !isDouble(list->getType()))
      for (const Expr* part : list->inits())
        initialise(part);
    else if (isDouble(value->getType()) && !isa<ImplicitValueInitExpr>(value) &&
             initialised_.insert(value).second)
      store(value);
  }

  /// Parents come first, so a copy has been marked before its source is reached.
  void demote(const Expr* expression) {
    if (stored_.contains(expression) && isa<CStyleCastExpr>(expression))
      return;
    const Span span = editor_.spanOf(expression);
    const auto* binary = dyn_cast<BinaryOperator>(expression);
    const auto* unary = dyn_cast<UnaryOperator>(expression);
    if (binary && binary->isAssignmentOp() && storage_.keepsBits(binary->getLHS()))
      assign(binary);
    if (givesBits(expression) && !stored_.contains(expression) && isValueUsed(tree_, expression))
      editor_.wrap(span, "clmend_narrow_double(", ")");
    if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression);
        size && size->getKind() == UETT_SizeOf && !size->isArgumentType() &&
        isDouble(size->getTypeOfArgument()))
      editor_.replace(span, "sizeof(ulong" + lanesText(size->getTypeOfArgument()) + ")");
    else if (isa<CStyleCastExpr, CompoundLiteralExpr>(expression) &&
             isDouble(expression->getType()) && editor_.token(span.first).is("("))
      makeFloat(matchingBracket(editor_.tokens(), span.first) - 1, expression->getType());
    else if (const auto* literal = dyn_cast<CompoundLiteralExpr>(expression))
      initialise(literal->getInitializer());
    else if (unary && unary->isIncrementDecrementOp() && storage_.keepsBits(unary->getSubExpr()))
      step(unary);
    else if (const auto* call = dyn_cast<CallExpr>(expression))
      demoteCall(call);
    else if (binary && (binary->isComparisonOp() || binary->isLogicalOp()) &&
             lanesOf(binary->getType()) > 1 && isDouble(binary->getLHS()->getType()))
      editor_.wrap(span, "convert_long" + lanesText(binary->getType()) + "(", ")");
    else if (const auto* choice = dyn_cast<ConditionalOperator>(expression);
             choice && isDouble(choice->getType()))
      narrowMask(choice->getCond());
  }

  void narrowMask(const Expr* mask) {
    if (lanesOf(mask->getType()) > 1)
      editor_.wrap(editor_.spanOf(mask), "convert_int" + lanesText(mask->getType()) + "((",
                   ") >> 32)");
  }

  /// The member of a family in kernels/numbers/double_bits.cl that changes this object.
  std::string updaterOf(std::string_view family, const Expr* object, Placeholders values) {
    const QualType type = object->getType();
    values.insert({{"Space", spellSpace(type.getAddressSpace())},
                   {"Access", type.isVolatileQualified() ? "volatile" : ""},
                   {"Floats", "float" + lanesText(type)},
                   {"Bits", "ulong" + lanesText(type)}});
    return editor_.instantiate(family, values);
  }

  void step(const UnaryOperator* step) {
    const Span span = editor_.spanOf(step);
    if (step->getSubExpr()->getObjectKind() != OK_Ordinary) {
      editor_.refuse(span.first, "write '+= 1' or '-= 1' to step a lane of a double in memory");
      return;
    }
    editor_.remove(Span::at(tree_.indexOf(step->getOperatorLoc())));
    editor_.wrap(span,
                 updaterOf("clmend_update_step_Access_Space_Bits", step->getSubExpr(), {}) + "(&",
                 ")");
    editor_.insertAfter(editor_.spanOf(step->getSubExpr()),
                        std::string(step->isIncrementOp() ? ", 1" : ", -1") +
                            (step->isPrefix() ? ", true" : ", false"));
  }

  void assign(const BinaryOperator* assignment) {
    const Expr* target = assignment->getLHS();
    const Span operation = Span::at(tree_.indexOf(assignment->getOperatorLoc()));
    if (!assignment->isCompoundAssignmentOp()) {
      store(assignment->getRHS());
    } else if (target->getObjectKind() == OK_Ordinary) {
      editor_.insertBefore(
          editor_.spanOf(target),
          updaterOf("clmend_update_Verb_Access_Space_Bits", target,
                    {{"Verb", verbOf(assignment)}, {"Assign", assignment->getOpcodeStr().str()}}) +
              "(&");
      editor_.insertAfter(editor_.spanOf(assignment), ")");
      editor_.replace(operation, ",");
    } else {
      assignLanes(assignment, operation);
    }
  }

  /// Lanes have no address, so they are named twice.
  void assignLanes(const BinaryOperator* assignment, Span operation) {
    const Span target = editor_.spanOf(assignment->getLHS());
    const bool holdsOtherDouble = llvm::any_of(tree_.all<Expr>(), [&](const Expr* part) {
      return part->isPRValue() && isDouble(part->getType()) && target.covers(editor_.spanOf(part));
    });
    if (assignment->getLHS()->HasSideEffects(tree_.context()) || holdsOtherDouble)
      editor_.refuse(
          target.first,
          "this double would be evaluated twice; compute its address in a statement of its own");
    Tokens again = editor_.copy(target);
    for (Token& token : again)
      if (scalarNameOf(token.text) == "double")
        token.text = "ulong" + token.text.substr(6);
    // The operand comes first, as a call in it may change the lanes.
    const std::string reversed = editor_.instantiate(
        "clmend_Verb_after_Floats", {{"Verb", verbOf(assignment)},
                                     {"Assign", assignment->getOpcodeStr().str()},
                                     {"Floats", "float" + lanesText(assignment->getType())},
                                     {"Bits", "ulong" + lanesText(assignment->getType())}});
    editor_.replace(operation, "= " + reversed + "(");
    editor_.insertAfter(editor_.spanOf(assignment), ", " + spell(again, {0, again.size()}) + ")");
  }

  void demoteCall(const CallExpr* call) {
    const std::string name = builtinName(tree_, call);
    const Span span = editor_.spanOf(call);
    const auto pointsToDouble = [](const Expr* argument) {
      return argument->getType()->isPointerType() &&
             isDouble(argument->getType()->getPointeeType());
    };
    if (name.empty() && call->getDirectCallee()) {
      for (const auto [parameter, argument] :
           llvm::zip(call->getDirectCallee()->parameters(), call->arguments()))
        if (isDouble(parameter->getType()) && storage_.keepsBits(parameter))
          store(argument);
    } else if (contains(name, "async_") || name == "prefetch" || name.starts_with("vload")) {
      return;
    } else if (llvm::any_of(call->arguments(), pointsToDouble)) {
      if (name.starts_with("vstore"))
        store(call->getArg(0));
      else
        editor_.refuse(span.first,
                       "'" + name +
                           "' cannot write a demoted double through a pointer; use float here");
    } else if (name == "select" && isDouble(call->getType())) {
      narrowMask(call->getArg(2));
    } else if (call->getNumArgs() > 0 && isDouble(call->getArg(0)->getType()) &&
               !name.starts_with("convert_") && spellType(call->getType()).starts_with("long")) {
      editor_.wrap(span, "convert_long" + lanesText(call->getType()) + "(", ")");
    }
  }

  void respell(size_t index) {
    const std::string& word = editor_.token(index).text;
    const size_t at = word.find("double");
    if (word.starts_with("as_"))
      editor_.refuse(index,
                     "'" + word +
                         "' depends on the bits of a double, which a demoted one does not have");
    else if (at == std::string::npos)
      editor_.replace(Span::at(index), word == "HUGE_VAL" ? "HUGE_VALF" : "FLT" + word.substr(3));
    else
      editor_.replace(Span::at(index),
                      std::string(word).replace(at, 6, at == 0 ? "ulong" : "float"));
  }

  Editor& editor_;
  const Tree& tree_;
  DoubleStorage storage_;
  /// Values that stay bits, since they are only copied.
  llvm::DenseSet<const Expr*> stored_;
  /// A range designator repeats its value.
  llvm::DenseSet<const Expr*> initialised_;
  std::set<size_t> respelled_;
};

} // namespace

void demoteFp64(Editor& editor) {
  if (!editor.supplies(feature::fp64))
    return;
  const auto first = firstUseOf(feature::fp64, usesIn(editor.tree(), editor.tokens()));
  if (!first)
    return;
  // By location, so that it is said even if the first use is in library code.
  editor.warn(editor.token(first->at).location,
              "this and all other double arithmetic is done in float");
  for (const auto* bits : editor.tree().all<AsTypeExpr>())
    if (isDouble(bits->getSrcExpr()->getType()))
      editor.refuse(editor.spanOf(bits).first,
                    "this depends on the bits of a double, which a demoted one does not have");
  // Any other branch or type would read the bits as a number.
  editor.freezeAll();
  Demoter(editor).run();
  if (!editor.refusals().empty())
    editor.discardEdits();
}

} // namespace clmend
