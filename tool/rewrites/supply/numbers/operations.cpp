// One walk over every expression. An operation opens its call before its operands are visited and
// closes it after, so those that have the same tokens, as a sum and its conversion do, nest
// rightly.
#include "analysis/statements.h"
#include "edit/constants.h"
#include "edit/functions.h"
#include "rewrites/supply/numbers/arithmetic.h"
#include "rewrites/supply/numbers/printing.h"
#include "rewrites/supply/numbers/steps.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/TypeLoc.h>

namespace clmend {
namespace {

using namespace clang;

const std::map<BinaryOperatorKind, std::string> operationNames = {
    {BO_Add, "add"},    {BO_Sub, "subtract"},    {BO_Mul, "multiply"}, {BO_Div, "divide"},
    {BO_EQ, "equal"},   {BO_NE, "not_equal"},    {BO_LT, "less"},      {BO_LE, "less_equal"},
    {BO_GT, "greater"}, {BO_GE, "greater_equal"}};

/// Whether the expression only names, holds or passes on its operands' bits.
bool onlyMovesBits(const Expr* expression) {
  if (const auto* binary = dyn_cast<BinaryOperator>(expression))
    return binary->getOpcode() == BO_Assign || binary->isCommaOp();
  if (const auto* unary = dyn_cast<UnaryOperator>(expression))
    return llvm::is_contained({UO_Deref, UO_AddrOf, UO_Extension}, unary->getOpcode());
  if (const auto* cast = dyn_cast<CastExpr>(expression))
    return llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_BitCast, CK_ToVoid, CK_ToUnion},
                              cast->getCastKind());
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, ExtVectorElementExpr, ParenExpr,
             InitListExpr, ImplicitValueInitExpr, NoInitExpr, CompoundLiteralExpr, StmtExpr,
             AsTypeExpr, UnaryExprOrTypeTraitExpr, ShuffleVectorExpr, ChooseExpr, ConstantExpr,
             OpaqueValueExpr>(expression);
}

const TypeSourceInfo* typeWrittenIn(const Stmt* statement) {
  if (const auto* cast = dyn_cast<ExplicitCastExpr>(statement))
    return cast->getTypeInfoAsWritten();
  if (const auto* literal = dyn_cast<CompoundLiteralExpr>(statement))
    return literal->getTypeSourceInfo();
  const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(statement);
  return size && size->isArgumentType() ? size->getArgumentTypeInfo() : nullptr;
}

/// Clang's evaluator gives 1 for a true lane of `&&` and `||`, where its code gives -1.
bool joinsVectors(const Stmt* node) {
  if (const auto* name = dyn_cast_or_null<DeclRefExpr>(node)) {
    const auto* variable = dyn_cast<VarDecl>(name->getDecl());
    return variable && variable->hasInit() && variable->evaluateValue() &&
           variable->getInit()->getEndLoc() < name->getBeginLoc() &&
           joinsVectors(variable->getInit());
  }
  const auto* binary = dyn_cast_or_null<BinaryOperator>(node);
  return node && ((binary && binary->isLogicalOp() && lanesOf(binary->getType()) > 1) ||
                  llvm::any_of(node->children(), joinsVectors));
}

class OperationWalk {
public:
  OperationWalk(Editor& editor, const NumberFormat& format)
      : editor_(editor), tree_(editor.tree()), format_(format) {}

  void run() {
    for (const auto* declaration : tree_.all<Decl>()) {
      if (const auto* alias = dyn_cast<TypedefNameDecl>(declaration))
        visit(alias->getTypeSourceInfo());
      else if (const auto* declarator = dyn_cast<DeclaratorDecl>(declaration))
        visit(declarator->getTypeSourceInfo());
      else if (const auto* assertion = dyn_cast<StaticAssertDecl>(declaration))
        visit(assertion->getAssertExpr());
      for (const auto* alignment : declaration->specific_attrs<AlignedAttr>())
        if (alignment->isAlignmentExpr())
          visit(alignment->getAlignmentExpr());
    }
    for (const auto* statement : tree_.all<Stmt>())
      if (!tree_.parentOf(statement) || isa<DeclStmt>(tree_.parentOf(statement)))
        visit(statement);
  }

private:
  bool hasFormat(const Stmt* node) const {
    const auto* value = dyn_cast_or_null<Expr>(node);
    return value && format_.is(value->getType());
  }

  /// Array lengths and typeof, which are no children of anything.
  void visit(const TypeSourceInfo* written) {
    for (TypeLoc type = written ? written->getTypeLoc() : TypeLoc(); type;
         type = type.getNextTypeLoc())
      if (const auto array = type.getAs<ArrayTypeLoc>()) {
        visit(array.getSizeExpr());
      } else if (const auto typeOf = type.getAs<TypeOfExprTypeLoc>()) {
        const Expr* operand = typeOf.getUnderlyingExpr()->IgnoreParens();
        if (operand->isPRValue() && isNumeric(operand->getType()) && involvesFormat(operand))
          editor_.replace(editor_.spanOf(typeOf.getUnderlyingExpr()),
                          "(" + format_.spell(operand->getType()) + ")");
        else
          visit(operand);
      }
  }

  bool involvesFormat(const Stmt* node) const {
    return node && (hasFormat(node) || llvm::any_of(node->children(), [&](const Stmt* child) {
                      return involvesFormat(child);
                    }));
  }

  void visit(const Stmt* node) {
    // A range designator repeats its value, and the declarators of one declaration their type.
    if (!node || isa<DeclStmt>(node) || !visited_.insert(node).second)
      return;
    visit(typeWrittenIn(node));
    const auto* expression = dyn_cast<Expr>(node);
    const bool touchesFormat =
        hasFormat(node) ||
        llvm::any_of(node->children(), [&](const Stmt* child) { return hasFormat(child); });
    if (isa<BlockExpr>(node) || (isa<AsmStmt>(node) && touchesFormat))
      refuse(node);
    else if (const auto* call = dyn_cast<CallExpr>(node); call && touchesFormat)
      visitCall(call);
    else if (expression && touchesFormat && !onlyMovesBits(expression))
      compute(expression);
    else
      visitChildren(node, conditionOf(node));
  }

  void visitChildren(const Stmt* node, const Expr* condition = nullptr) {
    for (const Stmt* child : node->children())
      if (child && child == condition)
        visitAsTruth(condition);
      else
        visit(child);
  }

  template <typename VisitInside>
  void enclose(const Expr* value, const std::string& opening, VisitInside visitInside,
               std::string_view closing = ")") {
    editor_.insertBefore(editor_.spanOf(value), opening);
    visitInside();
    editor_.insertAfter(editor_.spanOf(value), closing);
  }

  void passThrough(const std::string& function, const Expr* value) {
    const auto* binary = dyn_cast<BinaryOperator>(value->IgnoreImpCasts());
    const bool isList = binary && binary->isCommaOp();
    enclose(value, function + (isList ? "((" : "("), [&] { visit(value); }, isList ? "))" : ")");
  }

  void visitAsTruth(const Expr* value) {
    hasFormat(value) ? passThrough(operationOn(format_, "is_true", value->getType(), 1), value)
                     : visit(value);
  }

  void refuse(const Stmt* node, const std::string& advice = "") {
    editor_.refuse(editor_.spanOf(node).first,
                   "this cannot be done with an emulated " + format_.name + advice);
  }

  /// No call may stand in a constant, and none is needed for one.
  bool fold(const Expr* operation) {
    Expr::EvalResult result;
    if (!isNumeric(operation->getType()) || !operation->EvaluateAsRValue(result, tree_.context()) ||
        result.HasSideEffects || joinsVectors(operation))
      return false;
    const std::string constant = spellConstant(result.Val, operation->getType(), format_.kind);
    editor_.replace(editor_.spanOf(operation),
                    llvm::isAlnum(constant[0]) ? constant : "(" + constant + ")");
    return true;
  }

  void compute(const Expr* operation) {
    if (fold(operation))
      return;
    if (const auto* cast = dyn_cast<CastExpr>(operation))
      convert(cast);
    else if (const auto* binary = dyn_cast<BinaryOperator>(operation))
      combine(binary);
    else if (const auto* unary = dyn_cast<UnaryOperator>(operation))
      change(unary);
    else if (isa<AbstractConditionalOperator>(operation)) // A ushort would be promoted.
      keepType(operation, [&] { visitChildren(operation); });
    else
      refuse(operation);
  }

  template <typename VisitInside>
  void keepType(const Expr* value, VisitInside visitInside) {
    enclose(value, "((" + format_.spell(value->getType()) + ")(", visitInside, "))");
  }

  void convert(const CastExpr* cast) {
    const Expr* operand = cast->getSubExpr();
    const auto* inner = dyn_cast<ImplicitCastExpr>(operand);
    const bool isOfNumbers = isNumeric(cast->getType()) && isNumeric(operand->getType());
    const std::string types =
        isOfNumbers ? spellType(operand->getType()) + spellType(cast->getType()) : "";
    if (cast->getCastKind() == CK_VectorSplat)
      isa<ExplicitCastExpr>(cast) ? visit(operand) : keepType(cast, [&] { visit(operand); });
    else if (contains(types, "long long"))
      refuse(cast, ", since long long has 128 bits in OpenCL C; write long and UL, or pass "
                   "--enable narrow-long-long");
    else if (!isOfNumbers || contains(types, " "))
      refuse(cast);
    // In a vector, true is -1.
    else if (inner && inner->getCastKind() == CK_BooleanToSignedIntegral)
      enclose(
          operand, conversionBetween(format_, operand->getType(), cast->getType()) + "(-(int)(",
          [&] { visit(operand); }, "))");
    else
      passThrough(conversionBetween(format_, operand->getType(), cast->getType()), operand);
  }

  void change(const UnaryOperator* unary) {
    const Expr* operand = unary->getSubExpr();
    if (unary->getOpcode() == UO_LNot) {
      visitAsTruth(operand);
    } else if (unary->getOpcode() == UO_Plus || unary->getOpcode() == UO_Minus) {
      editor_.remove(Span::at(editor_.spanOf(unary).first));
      const bool negates = unary->getOpcode() == UO_Minus;
      enclose(unary, (negates ? operationOn(format_, "negate", unary->getType(), 1) : "") + "(",
              [&] { visit(operand); });
    } else {
      refuse(unary);
    }
  }

  void combine(const BinaryOperator* binary) {
    const QualType type = binary->getLHS()->getType();
    if (binary->isLogicalOp()) {
      visitAsTruth(binary->getLHS());
      visitAsTruth(binary->getRHS());
      return;
    }
    const auto name = operationNames.find(binary->getOpcode());
    if (name == operationNames.end()) {
      refuse(binary);
      return;
    }
    const Expr* product = productToFuse(binary);
    const std::string function =
        product ? fusedOn(format_, type, product == binary->getLHS(), binary->getOpcode() == BO_Sub)
                : operationOn(format_, name->second, type, 2);
    enclose(binary, function + "(", [&] { listOperands(binary, product); });
  }

  /// What Clang would round together with this sum. The library rounds where it says.
  const Expr* productToFuse(const BinaryOperator* sum) const {
    if (!sum->isAdditiveOp() ||
        !sum->isFPContractableWithinStatement(tree_.context().getLangOpts()) ||
        editor_.token(editor_.spanOf(sum).first).isInLibrary)
      return nullptr;
    for (const Expr* term : {sum->getLHS(), sum->getRHS()})
      if (const auto* product = dyn_cast<BinaryOperator>(withoutParentheses(term));
          product && product->getOpcode() == BO_Mul && !product->isEvaluatable(tree_.context()))
        return term;
    return nullptr;
  }

  static const Expr* withoutParentheses(const Expr* value) {
    while (const auto* parentheses = dyn_cast<ParenExpr>(value))
      value = parentheses->getSubExpr();
    return value;
  }

  /// Makes the operands a list of arguments, with those of `product` in its place.
  void listOperands(const BinaryOperator* binary, const Expr* product) {
    editor_.replace(Span::at(tree_.indexOf(binary->getOperatorLoc())), ",");
    for (const Expr* operand : {binary->getLHS(), binary->getRHS()}) {
      if (operand != product) {
        visit(operand);
        continue;
      }
      const auto* factors = cast<BinaryOperator>(withoutParentheses(product));
      editor_.remove({editor_.spanOf(product).first, editor_.spanOf(factors).first});
      editor_.remove({editor_.spanOf(factors).end, editor_.spanOf(product).end});
      listOperands(factors, nullptr);
    }
  }

  void visitCall(const CallExpr* call) {
    const std::string builtin = builtinName(tree_, call);
    if (builtin.starts_with("__builtin_") && fold(call))
      return;
    if (builtin == "printf") {
      const std::vector<std::string> functions = fitPrintf(editor_, format_, call);
      for (const auto [function, argument] : llvm::zip(functions, call->arguments()))
        function.empty() ? visit(unpromoted(argument))
                         : passThrough(function, unpromoted(argument));
      return;
    }
    if (builtin.starts_with("convert_")) {
      const size_t suffix = std::min(builtin.find('_', std::strlen("convert_")), builtin.size());
      editor_.replace(editor_.spanOf(call->getCallee()),
                      conversionBetween(format_, call->getArg(0)->getType(), call->getType(),
                                        builtin.substr(suffix)));
    } else if (builtin.starts_with("vstore") && contains(builtin, "_half")) {
      // Rounded here, so that the driver's store is exact. Clover aborts on directed ones.
      const size_t suffix = std::min(builtin.find("_rt"), builtin.size());
      editor_.replace(editor_.spanOf(call->getCallee()), builtin.substr(0, suffix));
      passThrough(roundingToHalf(call->getArg(0)->getType(), builtin.substr(suffix)),
                  call->getArg(0));
    }
    visitChildren(call);
  }

  Editor& editor_;
  const Tree& tree_;
  const NumberFormat& format_;
  llvm::DenseSet<const Stmt*> visited_;
};

/// vload_half and its kin are the driver's, and take a pointer to its own half.
void restoreHalfPointers(Editor& editor) {
  for (const auto* call : editor.tree().all<CallExpr>())
    if (const std::string builtin = builtinName(editor.tree(), call);
        builtin.starts_with("v") && contains(builtin, "_half")) {
      const Expr* pointer = call->getArg(call->getNumArgs() - 1);
      const std::string space = spellSpace(spacePointedToBy(editor.tree().context(), pointer));
      editor.insertBefore(editor.spanOf(pointer),
                          "(" + space + (builtin.starts_with("vload") ? " const" : "") +
                              " half*)(");
      editor.insertBefore(Span::at(editor.spanOf(call).last()), ")");
    }
}

} // namespace

void computeOnBits(Editor& editor, const NumberFormat& format) {
  if (format.kind == BuiltinType::Half)
    restoreHalfPointers(editor);
  OperationWalk(editor, format).run();
}

} // namespace clmend
