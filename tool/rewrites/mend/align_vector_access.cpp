// `*(__global float4*)(row + x)` crashes unless the address is a multiple of 16. Each access that
// cannot be proved aligned goes through kernels/alignment.cl, which is right at any address.
#include "analysis/pointer_alignment.h"
#include "edit/expressions.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

class Aligner {
public:
  explicit Aligner(Editor& editor)
      : editor_(editor), tree_(editor.tree()), context_(tree_.context()), alignment_(tree_) {}

  void run() {
    for (const auto* expression : tree_.all<Expr>()) {
      const FunctionDecl* function = tree_.functionOf(expression);
      if (!function || function->getName().starts_with("clmend_"))
        continue;
      const auto* swizzle = dyn_cast<ExtVectorElementExpr>(expression);
      const auto* unary = dyn_cast<UnaryOperator>(expression);
      if (swizzle && swizzle->isArrow())
        alignArrow(swizzle);
      else if (expression->isLValue() && (isa<ArraySubscriptExpr, MemberExpr>(expression) ||
                                          (unary && unary->getOpcode() == UO_Deref)))
        alignObject(expression);
    }
  }

private:
  /// One kind of unaligned object, and the suffix of the library's names for it.
  struct Kind {
    std::string suffix;
    std::string space;
    std::string type;
  };

  /// What the compiler assumes, which for a packed member is less than its type's alignment.
  uint64_t assumedAlignment(const Expr* object) const {
    uint64_t assumed = context_.getTypeAlignInChars(object->getType()).getQuantity();
    for (const Expr* part = object;;) {
      if (const auto* member = dyn_cast<MemberExpr>(part)) {
        assumed = std::min<uint64_t>(assumed,
                                     context_.getDeclAlign(member->getMemberDecl()).getQuantity());
        part = member->getBase()->IgnoreParens();
      } else if (const auto* element = dyn_cast<ArraySubscriptExpr>(part);
                 element && element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()) {
        part = element->getBase()->IgnoreParenImpCasts();
      } else {
        return assumed;
      }
    }
  }

  std::string carrierOf(QualType type) const {
    const uint64_t words = context_.getTypeSize(type) / 32;
    return words > 1 && isNumeric(type) && context_.getTypeSize(elementOf(type)) < 32
               ? "uint" + std::to_string(words)
               : spellType(type);
  }

  Kind declare(const Expr* access, QualType type, uint64_t known) {
    // A typedef may belong to the function, and the definitions stand in front of that.
    type = type.getCanonicalType();
    const std::string space = spellSpace(type.getAddressSpace());
    const std::string name = spellType(type);
    const uint64_t unit = std::min<uint64_t>(known, 8);
    Kind kind{(space.empty() ? "" : space.substr(2) + "_") + name + "_by" + std::to_string(unit),
              space.empty() ? "CLMEND_ANYWHERE" : space, name};
    std::ranges::replace(kind.suffix, ' ', '_');
    const std::string part = unit == 1   ? "uchar"
                             : unit == 2 ? "ushort"
                             : unit == 4 ? "uint"
                                         : "uint2";
    define(access, type,
           "CLMEND_DEFINE_UNALIGNED(" + kind.suffix + ", " + kind.space + ", " + name + ", " +
               part + ", " + carrierOf(type) + ")");
    editor_.applyUpFront();
    editor_.warn(editor_.spanOf(access).first,
                 "made this access to '" + name + "' safe at any multiple of " +
                     std::to_string(known) + (known == 1 ? " byte" : " bytes"));
    return kind;
  }

  /// What names a struct of the user's must follow that struct.
  void define(const Expr* access, QualType type, const std::string& line) {
    if (isNumeric(type))
      editor_.addToPreamble(line);
    else if (definedInPlace_.insert(line).second)
      editor_.insertBefore(wholeFunction(editor_, tree_.functionOf(access)), line + " ");
  }

  void defineStore(const Expr* access, const Kind& kind) {
    define(access, access->getType(),
           "CLMEND_DEFINE_UNALIGNED_STORE(" + kind.suffix + ", " + kind.space + ", " + kind.type +
               ")");
  }

  /// The parent of an lvalue, past the swizzles and subscripts that pick its lanes.
  const Stmt* userOfLanes(const Expr*& node) const {
    for (;;) {
      const Stmt* parent = parentPastParentheses(tree_, node);
      const auto* subscript = dyn_cast_or_null<ArraySubscriptExpr>(parent);
      if (!isa_and_nonnull<ExtVectorElementExpr>(parent) &&
          !(subscript && subscript->getBase() == node))
        return parent;
      node = cast<Expr>(parent);
    }
  }

  static bool isLoad(const Stmt* user) {
    const auto* cast = dyn_cast_or_null<ImplicitCastExpr>(user);
    return cast && cast->getCastKind() == CK_LValueToRValue;
  }

  static bool isWrite(const Stmt* user) {
    const auto* assignment = dyn_cast_or_null<BinaryOperator>(user);
    const auto* step = dyn_cast_or_null<UnaryOperator>(user);
    return (assignment && assignment->isAssignmentOp()) || (step && step->isIncrementDecrementOp());
  }

  /// Compilers round `x += a * b` once, but only while it is one expression.
  static bool mayFuse(const BinaryOperator* assignment) {
    const Expr* operand = assignment->getRHS()->IgnoreParenCasts();
    while (const auto* sign = dyn_cast<UnaryOperator>(operand))
      operand = sign->getSubExpr()->IgnoreParenCasts();
    const auto* product = dyn_cast<BinaryOperator>(operand);
    return (assignment->getOpcode() == BO_AddAssign || assignment->getOpcode() == BO_SubAssign) &&
           product && product->getOpcode() == BO_Mul &&
           product->getType()->hasFloatingRepresentation();
  }

  /// Opens an lvalue of the under-aligned type. Through a mere cast Clang would see the old
  /// alignment.
  static std::string looseObject(const Kind& kind, QualType type) {
    const std::string cast = type.isVolatileQualified()
                                 ? "(" + kind.space + " volatile clmend_loose_" + kind.suffix + "*)"
                                 : "";
    return "(*" + cast + "clmend_at_" + kind.suffix + "(";
  }

  void alignArrow(const ExtVectorElementExpr* swizzle) {
    const Expr* pointer = swizzle->getBase();
    const QualType type = pointer->getType()->getPointeeType();
    const uint64_t known = alignment_.ofValue(pointer);
    const Expr* node = swizzle;
    const Stmt* user = userOfLanes(node);
    if (known >= static_cast<uint64_t>(context_.getTypeAlignInChars(type).getQuantity()) ||
        (!isLoad(user) && !isWrite(user)))
      return;
    const Kind kind = declare(swizzle, type, known);
    const bool loads = isLoad(user) && !type.isVolatileQualified();
    editor_.wrap(editor_.spanOf(pointer),
                 loads ? "clmend_load_" + kind.suffix + "(" : looseObject(kind, type),
                 loads ? ")" : "))");
    editor_.replace(Span::at(editor_.spanOf(pointer).end), ".");
  }

  /// Makes the lvalue the first argument of `function`, by address.
  void passAddress(const Expr* object, Span written, const std::string& function, Span call) {
    const Span span = editor_.spanOf(object);
    editor_.wrap(call, function + "(", ")");
    if (isa<UnaryOperator>(object))
      editor_.remove(Span::at(span.first));
    else
      editor_.insertBefore(written, "&");
  }

  void alignObject(const Expr* object) {
    const QualType type = object->getType();
    const auto* element = dyn_cast<ArraySubscriptExpr>(object);
    const bool isNamedRecord = type->isRecordType() && !type->isIncompleteType() &&
                               type->getAsRecordDecl()->isDefinedOutsideFunctionOrMethod() &&
                               type->getAsRecordDecl()->hasNameForLinkage();
    if ((!isNumeric(type) && !isNamedRecord) ||
        (element && element->getBase()->getType()->isVectorType()))
      return;
    const uint64_t known = alignment_.ofObject(object);
    const Expr* whole = object;
    const Stmt* parent = parentPastParentheses(tree_, whole);
    const Expr* lanes = object;
    const Stmt* user = userOfLanes(lanes);
    if (known >= assumedAlignment(object) || (!isLoad(user) && !isWrite(user)))
      return;

    const Kind kind = declare(object, type, known);
    const Span span = editor_.spanOf(object);
    const auto* assignment = dyn_cast<BinaryOperator>(parent);
    if (isLoad(user) && !type.isVolatileQualified()) {
      passAddress(object, span, "clmend_load_" + kind.suffix, span);
    } else if (assignment && !type.isVolatileQualified() && !mayFuse(assignment)) {
      defineStore(object, kind);
      passAddress(object, span, functionFor(assignment, kind), editor_.spanOf(assignment));
      editor_.replace(Span::at(tree_.indexOf(assignment->getOperatorLoc())), ",");
    } else {
      editor_.wrap(span, looseObject(kind, type) + "&", "))");
    }
  }

  std::string functionFor(const BinaryOperator* assignment, const Kind& kind) {
    if (!assignment->isCompoundAssignmentOp())
      return "clmend_store_" + kind.suffix;
    static const std::map<StringRef, std::string> verbs = {
        {"+=", "add"}, {"-=", "subtract"}, {"*=", "multiply"}, {"/=", "divide"}, {"%=", "reduce"},
        {"&=", "and"}, {"|=", "or"},       {"^=", "xor"},      {"<<=", "shl"},   {">>=", "shr"}};
    // The operand keeps its own type: `*whole *= 0.5f` multiplies in float.
    const std::string operand = spellType(assignment->getRHS()->getType());
    std::string name =
        "clmend_" + verbs.at(assignment->getOpcodeStr()) + "_" + operand + "_to_" + kind.suffix;
    std::ranges::replace(name, ' ', '_');
    editor_.addToPreamble("CLMEND_DEFINE_UNALIGNED_UPDATE(" + name + ", " + kind.suffix + ", " +
                          kind.space + ", " + kind.type + ", " + assignment->getOpcodeStr().str() +
                          ", " + operand + ")");
    return name;
  }

  Editor& editor_;
  const Tree& tree_;
  const ASTContext& context_;
  PointerAlignment alignment_;
  NameSet definedInPlace_;
};

} // namespace

void alignVectorAccess(Editor& editor) {
  editor.dependOnTypes();
  Aligner(editor).run();
}

} // namespace clmend
