// Computes in float what was written in double. A double that has an address keeps its 64 bits, as
// a ulong, so buffers, structs and arguments look the same to the host.
#include "analysis/uses.h"
#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool isDouble(QualType type) { return elementOf(type)->isSpecificBuiltinType(BuiltinType::Double); }

std::string lanesText(QualType type) {
  return lanesOf(type) > 1 ? std::to_string(lanesOf(type)) : "";
}

class Demoter {
public:
  explicit Demoter(Editor& editor) : editor_(editor), tree_(editor.tree()) {}

  void run() {
    chooseFloats();
    for (const auto* expression : tree_.all<Expr>())
      if (!isInConstant(expression))
        demote(expression);
    for (const auto* variable : tree_.all<VarDecl>())
      if (variable->getInit() && !floats_.contains(variable))
        initialise(variable->getInit(), variable->hasGlobalStorage());
    for (size_t index = 0; index < editor_.tokens().size(); ++index)
      if (needsDouble(tree_, editor_.tokens(), index) && !respelled_.contains(index))
        respell(index);
  }

private:
  /// Plain variables, parameters and results simply become float.
  void chooseFloats() {
    llvm::DenseSet<const Decl*> inMemory;
    for (const auto* name : tree_.all<DeclRefExpr>()) {
      const Expr* node = name;
      const Stmt* user = parentPastParentheses(tree_, node);
      if (const auto* unary = dyn_cast_or_null<UnaryOperator>(user);
          (unary && unary->getOpcode() == UO_AddrOf) ||
          isa_and_nonnull<UnaryExprOrTypeTraitExpr>(user))
        inMemory.insert(name->getDecl());
    }
    // Declarators that share a type's name share its fate.
    std::map<size_t, std::vector<const VarDecl*>> byType;
    for (const auto* variable : tree_.all<VarDecl>())
      byType[tree_.indexOf(variable->getTypeSpecStartLoc())].push_back(variable);
    for (const auto& [word, variables] : byType) {
      const auto* owner = isa<ParmVarDecl>(variables[0])
                              ? dyn_cast<FunctionDecl>(variables[0]->getDeclContext())
                              : nullptr;
      const bool isHelpers = owner && !isKernel(owner);
      if (isHelpers && isDouble(variables[0]->getType()) && inMemory.contains(variables[0]))
        editor_.refuse(word, "the address of a double parameter cannot be taken once it is a "
                             "float; copy it to a variable");
      if (!llvm::all_of(variables, [&](const VarDecl* variable) {
            return isDouble(variable->getType()) &&
                   (isHelpers ||
                    (!owner && variable->getType().getAddressSpace() == LangAS::opencl_private &&
                     !inMemory.contains(variable)));
          }))
        continue;
      floats_.insert(variables.begin(), variables.end());
      makeFloat(word, variables[0]->getType());
    }
    for (const auto* function : tree_.all<FunctionDecl>())
      if (isDouble(function->getReturnType()))
        makeFloat(tree_.indexOf(function->getTypeSpecStartLoc()), function->getReturnType());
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

  bool isBits(const Expr* object) const {
    if (!isDouble(object->getType()) || !object->isLValue())
      return false;
    for (object = object->IgnoreParens();;) {
      const auto* swizzle = dyn_cast<ExtVectorElementExpr>(object);
      const auto* subscript = dyn_cast<ArraySubscriptExpr>(object);
      const Expr* whole = swizzle ? swizzle->getBase() : subscript ? subscript->getBase() : nullptr;
      if (!whole || !whole->getType()->isVectorType())
        break;
      object = whole->IgnoreParens();
    }
    const auto* name = dyn_cast<DeclRefExpr>(object);
    return name ? !floats_.contains(name->getDecl()) : !isa<CompoundLiteralExpr>(object);
  }

  void load(Span span) { editor_.wrap(span, "clmend_narrow_double(", ")"); }
  void store(Span span) { editor_.wrap(span, "clmend_widen_float(", ")"); }

  void initialise(const Expr* value, bool isConstant) {
    const auto* list = dyn_cast<InitListExpr>(value);
    if (list && (!isDouble(list->getType()) || isConstant)) {
      for (const Expr* part : list->inits())
        initialise(part, isConstant);
    } else if (!isDouble(value->getType()) || isa<ImplicitValueInitExpr>(value)) {
      return;
    } else if (!isConstant) {
      store(editor_.spanOf(value));
      if (list)
        editor_.insertBefore(editor_.spanOf(list), "(float" + lanesText(list->getType()) + ")");
    } else if (Expr::EvalResult result; value->EvaluateAsRValue(result, tree_.context())) {
      std::vector<std::string> lanes;
      for (unsigned lane = 0; lane < lanesOf(value->getType()); ++lane)
        lanes.push_back(
            "0x" +
            llvm::utohexstr((result.Val.isVector() ? result.Val.getVectorElt(lane) : result.Val)
                                .getFloat()
                                .bitcastToAPInt()
                                .getZExtValue()) +
            "UL");
      editor_.replace(editor_.spanOf(value),
                      "(ulong" + lanesText(value->getType()) + ")(" + join(lanes, ", ") + ")");
    }
  }

  void demote(const Expr* expression) {
    const Span span = editor_.spanOf(expression);
    const auto* cast = dyn_cast<CastExpr>(expression);
    const auto* binary = dyn_cast<BinaryOperator>(expression);
    const auto* unary = dyn_cast<UnaryOperator>(expression);
    const bool readsBits =
        cast && cast->getCastKind() == CK_LValueToRValue && isBits(cast->getSubExpr());
    if (readsBits ||
        (isa<MemberExpr>(expression) && expression->isPRValue() && isDouble(expression->getType())))
      load(span);
    else if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression);
             size && size->getKind() == UETT_SizeOf && !size->isArgumentType() &&
             isDouble(size->getTypeOfArgument()) && !isBits(size->getArgumentExpr()))
      editor_.wrap(span, "(2 * ", ")");
    else if (isa<CStyleCastExpr, CompoundLiteralExpr>(expression) &&
             isDouble(expression->getType()) && editor_.token(span.first).is("("))
      makeFloat(matchingBracket(editor_.tokens(), span.first) - 1, expression->getType());
    else if (const auto* literal = dyn_cast<CompoundLiteralExpr>(expression))
      initialise(literal->getInitializer(), false);
    else if (binary && binary->isAssignmentOp() && isBits(binary->getLHS()))
      assign(binary);
    else if (unary && unary->isIncrementDecrementOp() && isBits(unary->getSubExpr()))
      editor_.refuse(span.first, "write '+= 1' or '-= 1' to step a double in memory");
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

  void assign(const BinaryOperator* assignment) {
    const Span target = editor_.spanOf(assignment->getLHS());
    const Span value = editor_.spanOf(assignment->getRHS());
    const Stmt* parent = tree_.parentOf(assignment);
    if (isa_and_nonnull<Expr, ReturnStmt>(parent) || !parent)
      load(editor_.spanOf(assignment));
    if (!assignment->isCompoundAssignmentOp()) {
      store(value);
      return;
    }
    if (assignment->getLHS()->HasSideEffects(tree_.context(), false) ||
        llvm::any_of(llvm::seq(target.first + 1, target.end), [&](size_t at) {
          const Expr* part = tree_.expressionAt(Span::at(at));
          return part && isDouble(part->getType());
        }))
      editor_.refuse(
          target.first,
          "this double would be evaluated twice; compute its address in a statement of its own");
    editor_.freeze(target);
    editor_.replace({target.end, value.first}, "=");
    Tokens again = editor_.copy(target);
    for (Token& token : again)
      if (scalarNameOf(token.text) == "double")
        token.text = "ulong" + token.text.substr(6);
    editor_.wrap(value,
                 "clmend_widen_float(clmend_narrow_double(" + spell(again, {0, again.size()}) +
                     ") " + assignment->getOpcodeStr().drop_back().str() + " (",
                 "))");
  }

  void demoteCall(const CallExpr* call) {
    const std::string name = builtinName(tree_, call);
    const Span span = editor_.spanOf(call);
    const auto pointsToDouble = [](const Expr* argument) {
      return argument->getType()->isPointerType() &&
             isDouble(argument->getType()->getPointeeType());
    };
    if (const FunctionDecl* callee = call->getDirectCallee();
        name.empty() && callee && isKernel(callee)) {
      for (const Expr* argument : call->arguments())
        if (isDouble(argument->getType()))
          store(editor_.spanOf(argument));
    } else if (name.empty() || contains(name, "async_") || name == "prefetch") {
      return;
    } else if (llvm::any_of(call->arguments(), pointsToDouble)) {
      if (name.starts_with("vload"))
        load(span);
      else if (name.starts_with("vstore"))
        store(editor_.spanOf(call->getArg(0)));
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
  llvm::DenseSet<const Decl*> floats_;
  std::set<size_t> respelled_;
};

} // namespace

void demoteFp64(Editor& editor) {
  editor.dependOnTypes();
  if (!editor.supplies(feature::fp64))
    return;
  const std::vector<Use> uses = usesIn(editor.tree(), editor.tokens());
  const auto first = std::ranges::find(uses, feature::fp64, &Use::feature);
  if (first == uses.end())
    return;
  // By location, so that it is said even if the first use is in library code.
  editor.warn(editor.token(first->at).location,
              "this and all other double arithmetic is done in float");
  for (const auto* bits : editor.tree().all<AsTypeExpr>())
    if (isDouble(bits->getSrcExpr()->getType()))
      editor.refuse(editor.spanOf(bits).first,
                    "this depends on the bits of a double, which a demoted one does not have");
  Demoter(editor).run();
  if (!editor.refusals().empty())
    editor.discardEdits();
}

} // namespace clmend
