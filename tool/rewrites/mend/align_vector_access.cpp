// `*(__global float4*)(row + x)` crashes unless the address is a multiple of 16. Each access that
// cannot be proved aligned goes through kernels/memory/unaligned.cl, which is right at any
// address.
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
  /// One kind of unaligned object.
  struct Kind {
    Placeholders values;
    /// For a struct of the user's, the function that the library's code must stand in front of.
    std::optional<Span> place;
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

  /// The user's struct under a name that no other rewritten source has, since what is defined in
  /// place has no include guard.
  std::string aliasOf(const std::string& record, const FunctionDecl* function) {
    const auto [alias, isNew] = aliases_.try_emplace(record);
    if (isNew) {
      alias->second = names_.make("clmend_" + record.substr(record.rfind(' ') + 1) + "_in_" +
                                  function->getNameAsString());
      editor_.insertBefore(wholeFunction(editor_, function),
                           "typedef " + record + " " + alias->second + "; ");
    }
    return alias->second;
  }

  Kind declare(const Expr* access, QualType type, uint64_t known) {
    // A typedef may belong to the function, and the definitions stand in front of that.
    type = type.getCanonicalType();
    const std::string name = spellType(type);
    editor_.applyUpFront();
    editor_.warn(editor_.spanOf(access).first,
                 "made this access to '" + name + "' safe at any multiple of " +
                     std::to_string(known) + (known == 1 ? " byte" : " bytes"));

    const FunctionDecl* function = tree_.functionOf(access);
    const std::string value = isNumeric(type) ? name : aliasOf(name, function);
    const uint64_t words = context_.getTypeSize(type) / 32;
    const bool hasSmallLanes =
        words > 1 && isNumeric(type) && context_.getTypeSize(elementOf(type)) < 32;
    return {{{"Space", spellSpace(type.getAddressSpace())},
             {"Value", value},
             {"Part", known == 1   ? "uchar"
                      : known == 2 ? "ushort"
                      : known == 4 ? "uint"
                                   : "uint2"},
             {"Carrier", hasSmallLanes ? "uint" + std::to_string(words) : value}},
            isNumeric(type) ? std::nullopt : std::optional(wholeFunction(editor_, function))};
  }

  std::string instantiate(std::string_view family, const Kind& kind) {
    return kind.place ? editor_.instantiateBefore(*kind.place, family, kind.values)
                      : editor_.instantiate(family, kind.values);
  }

  std::string loaderOf(const Kind& kind) {
    return instantiate("clmend_load_Space_Value_by_Part", kind);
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

  /// Opens an lvalue of the under-aligned type.
  std::string looseObject(const Kind& kind, QualType type) {
    const std::string cast = type.isVolatileQualified()
                                 ? "(" + kind.values.at("Space") + " volatile " +
                                       instantiate("clmend_loose_Value_by_Part", kind) + "*)"
                                 : "";
    return "(*" + cast + instantiate("clmend_at_Space_Value_by_Part", kind) + "(";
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
    editor_.wrap(editor_.spanOf(pointer), loads ? loaderOf(kind) + "(" : looseObject(kind, type),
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
      passAddress(object, span, loaderOf(kind), span);
    } else if (assignment && !type.isVolatileQualified() && !mayFuse(assignment)) {
      passAddress(object, span, functionFor(assignment, kind), editor_.spanOf(assignment));
      editor_.replace(Span::at(tree_.indexOf(assignment->getOperatorLoc())), ",");
    } else {
      editor_.wrap(span, looseObject(kind, type) + "&", "))");
    }
  }

  std::string functionFor(const BinaryOperator* assignment, Kind kind) {
    if (!assignment->isCompoundAssignmentOp())
      return instantiate("clmend_store_Space_Value_by_Part", kind);
    static const std::map<StringRef, std::string> verbs = {
        {"+=", "add"}, {"-=", "subtract"}, {"*=", "multiply"}, {"/=", "divide"}, {"%=", "reduce"},
        {"&=", "and"}, {"|=", "or"},       {"^=", "xor"},      {"<<=", "shl"},   {">>=", "shr"}};
    // The operand keeps its own type: `*whole *= 0.5f` multiplies in float.
    kind.values["Operand"] = spellType(assignment->getRHS()->getType());
    kind.values["Verb"] = verbs.at(assignment->getOpcodeStr());
    kind.values["Assign"] = assignment->getOpcodeStr();
    return instantiate("clmend_Verb_Operand_to_Space_Value_by_Part", kind);
  }

  Editor& editor_;
  const Tree& tree_;
  const ASTContext& context_;
  PointerAlignment alignment_;
  NameMaker names_{editor_.tokens()};
  std::map<std::string, std::string> aliases_;
};

} // namespace

void alignVectorAccess(Editor& editor) {
  editor.dependOnTypes();
  Aligner(editor).run();
}

} // namespace clmend
