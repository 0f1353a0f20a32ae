// OpenCL C converts no vector implicitly, and no scalar to a vector of lower rank. Lenient
// compilers did, some by value and some by bits, so this converts only where the two agree or one
// is impossible.
#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// These give the same low bits whatever the operands' widths and signs.
bool isModularOperator(const Token& token) {
  return token.is("+", "-", "*", "&", "|", "^", "+=", "-=", "*=", "&=", "|=", "^=", "?");
}

class VectorConverter {
public:
  explicit VectorConverter(Editor& editor) : editor_(editor), context_(editor.tree().context()) {
    for (const auto* failed : editor.tree().all<RecoveryExpr>()) {
      const ArrayRef<const Expr*> parts = failed->subExpressions();
      if (parts.size() == 2 || parts.size() == 3) // The operator follows the first part.
        operations_[editor.spanOf(parts[0]).end] = failed;
    }
  }

  void mend(const Problem& problem) {
    if (problem.types.size() < 2 || !isNumeric(problem.types[0]) || !isNumeric(problem.types[1]))
      return;
    if (problem.is(diag::err_opencl_scalar_type_rank_greater_than_vector_type,
                   diag::err_opencl_implicit_vector_conversion))
      mendOperator(problem.at);
    else if (problem.is(diag::err_invalid_conversion_between_ext_vectors))
      mendCast(problem);
    else if (problem.is(diag::err_typecheck_convert_incompatible) && !problem.ranges.empty())
      mendAssignment(problem);
  }

private:
  uint64_t bitsOf(QualType type) const { return context_.getTypeSize(elementOf(type)); }
  bool isSameSize(QualType first, QualType second) const { return bitsOf(first) == bitsOf(second); }

  /// Refuses, with what the author must decide, unless the conversion has one meaning.
  bool hasOneMeaning(size_t at, QualType from, QualType to) {
    const std::string what =
        "cannot convert '" + spellType(from) + "' to '" + spellType(to) + "': ";
    if (lanesOf(from) != lanesOf(to))
      editor_.refuse(
          at, what + "their lengths differ; choose the lanes with a swizzle or a vector literal");
    else if (isSameSize(from, to) &&
             elementOf(from)->isFloatingType() != elementOf(to)->isFloatingType())
      editor_.refuse(at, what + "write convert_" + spellType(to) + " to keep the values, or as_" +
                             spellType(to) + " to keep the bits");
    else
      return true;
    return false;
  }

  void convert(Span span, QualType from, QualType to) {
    convertTo(editor_, span, from, to);
    editor_.warn(span.first, "converted '" + spellType(from) + "' to '" +
                                 spellType(lanesOf(from) > 1 ? to : elementOf(to)) + "'");
  }

  void mendAssignment(const Problem& problem) {
    const auto [from, to] = problem.conversion();
    if (lanesOf(from) > 1 && lanesOf(to) > 1 && hasOneMeaning(problem.ranges[0].first, from, to))
      convert(problem.ranges[0], from, to);
  }

  void mendCast(const Problem& problem) {
    const QualType to = problem.types[0];
    const QualType from = problem.types[1];
    if (problem.ranges.empty() || !editor_.token(problem.at).is("(") ||
        !hasOneMeaning(problem.at, from, to))
      return;
    const Span type{problem.at, matchingBracket(editor_.tokens(), problem.at) + 1};
    const Span operand{type.end, problem.ranges[0].end};
    editor_.replace(type, "convert_" + spellType(to));
    if (withoutParentheses(editor_.tokens(), operand) == operand)
      editor_.wrap(operand, "(", ")");
    editor_.warn(problem.at, "converted '" + spellType(from) + "' to '" + spellType(to) + "'");
  }

  /// How many bits of each lane the value's consumer keeps, if that shows.
  std::optional<uint64_t> bitsKeptOf(const Expr* value) const {
    const Tree& tree = editor_.tree();
    const auto bitsIfVector = [&](QualType type) {
      return type->isVectorType() ? std::optional(bitsOf(type)) : std::nullopt;
    };
    if (const size_t first = editor_.spanOf(value).first;
        first > 1 && editor_.token(first - 1).is("(") &&
        editor_.token(first - 2).text.starts_with("as_"))
      return 0; // The bits are wanted as they are.
    const Stmt* user = parentPastParentheses(tree, value);
    if (const VarDecl* variable = tree.variableInitialisedBy(value))
      return bitsIfVector(variable->getType());
    if (isa_and_nonnull<ReturnStmt>(user))
      return bitsIfVector(tree.functionOf(user)->getReturnType());
    if (const auto* binary = dyn_cast_or_null<BinaryOperator>(user)) {
      if (binary->getOpcode() != BO_Assign &&
          !isModularOperator(editor_.token(tree.indexOf(binary->getOperatorLoc()))))
        return std::nullopt;
      return binary->isAssignmentOp() ? bitsIfVector(binary->getLHS()->getType())
                                      : bitsKeptOf(binary);
    }
    if (isa_and_nonnull<RecoveryExpr>(user) && editor_.spanOf(user) == editor_.spanOf(value))
      return bitsKeptOf(cast<Expr>(user));
    return isa_and_nonnull<CallExpr, RecoveryExpr>(user) ? bitsTakenBy(user, value) : std::nullopt;
  }

  std::optional<uint64_t> bitsTakenBy(const Stmt* call, const Expr* argument) const {
    const std::vector<const Stmt*> parts(call->child_begin(), call->child_end());
    const size_t index = llvm::find(parts, argument) - parts.begin() - 1;
    const StringRef name = editor_.token(editor_.spanOf(call).first).text;
    const QualType last = cast<Expr>(parts.back())->getType();
    const auto* function =
        dyn_cast_or_null<FunctionDecl>(cast<Expr>(parts[0])->getReferencedDeclOfCallee());
    if (function && index < function->getNumParams())
      return bitsOf(function->getParamDecl(index)->getType());
    if (name.starts_with("vstore") && (last->isPointerType() || last->isArrayType()) &&
        !last->getPointeeOrArrayElementType()->isIncompleteType())
      return context_.getTypeSize(last->getPointeeOrArrayElementType());
    // Coordinates and colours have 32 bits.
    return name.starts_with("read_image") || name.starts_with("write_image") ? std::optional(32)
                                                                             : std::nullopt;
  }

  /// Gives the vector's lanes the scalar's type, if it holds their values.
  bool widen(const Expr* vector, const Expr* scalar) {
    const QualType from = vector->getType();
    const QualType element = elementOf(scalar->getType());
    if (lanesOf(from) == 1 || lanesOf(scalar->getType()) > 1 || bitsOf(element) <= bitsOf(from) ||
        element->isFloatingType() != elementOf(from)->isFloatingType() ||
        !preservesValues(context_, from, element))
      return false;
    convert(editor_.spanOf(vector), from, context_.getExtVectorType(element, lanesOf(from)));
    return true;
  }

  void mendOperator(size_t at) {
    const auto found = operations_.find(at);
    if (found == operations_.end())
      return;
    const Token& operation = editor_.token(at);
    const bool assigns = operation.text.ends_with('=') && !operation.is("==", "!=", "<=", ">=");
    const bool isModular = isModularOperator(operation);
    const std::optional<uint64_t> keptBits =
        assigns ? std::optional<uint64_t>(0) : bitsKeptOf(found->second);
    const auto converts = [&](const Expr* operand, QualType to) {
      const QualType from = operand->getType();
      if (lanesOf(to) == 1 || (lanesOf(from) > 1 && lanesOf(from) != lanesOf(to)))
        return false;
      // The sum may need the bits that the consumer keeps, even if the scalar does not.
      if (isModular && lanesOf(from) == 1 && from->isIntegerType() &&
          elementOf(to)->isIntegerType() && bitsOf(from) > bitsOf(to) &&
          keptBits.value_or(0) > bitsOf(to) && preservesValues(context_, to, from))
        return false;
      if (preservesValues(context_, from, to) ||
          (isLiteral(operand) &&
           literalFits(context_, operand, to, operation.is("*", "/", "*=", "/="))))
        return true;
      const bool areIntegers = elementOf(from)->isIntegerType() && elementOf(to)->isIntegerType();
      if (lanesOf(from) == 1 && elementOf(to)->isFloatingType())
        return !(isLiteral(operand) && from->isFloatingType()) &&
               keptBits.value_or(0) <= bitsOf(to);
      if (lanesOf(from) == 1)
        return areIntegers && isModular &&
               (bitsOf(from) <= bitsOf(to) ||
                keptBits.value_or(isSize(editor_.tree(), operand) ? 32 : 64) <= bitsOf(to));
      // As in C, signed meets unsigned in the unsigned type.
      return areIntegers && isSameSize(from, to) && (isModular || operation.is("==", "!=")) &&
             (assigns || elementOf(to)->isUnsignedIntegerType());
    };
    const Expr* left = found->second->subExpressions().take_back(2)[0];
    const Expr* right = found->second->subExpressions().back();
    if (converts(right, left->getType()))
      convert(editor_.spanOf(right), right->getType(), left->getType());
    else if (!assigns && converts(left, right->getType()))
      convert(editor_.spanOf(left), left->getType(), right->getType());
    else if (assigns || !isModular || (!widen(left, right) && !widen(right, left)))
      editor_.refuse(
          at,
          "'" + spellType(left->getType()) + "' and '" + spellType(right->getType()) +
              "' have no common type that keeps their values; convert them to the type you mean");
  }

  Editor& editor_;
  const ASTContext& context_;
  std::map<size_t, const RecoveryExpr*> operations_;
};

} // namespace

void convertVectorOperands(Editor& editor) {
  editor.dependOnTypes();
  VectorConverter converter(editor);
  for (const Problem& problem : editor.tree().problems())
    converter.mend(problem);
}

} // namespace clmend
