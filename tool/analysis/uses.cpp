#include "analysis/uses.h"

#include "analysis/assembly.h"
#include "analysis/atomic_calls.h"
#include "analysis/builtins.h"
#include "edit/functions.h"
#include "frontend/image_types.h"
#include "frontend/types.h"

#include <clang/Basic/DiagnosticSema.h>

namespace clmend {
namespace {

using namespace clang;

bool isHalf(QualType type) { return elementOf(type)->isHalfType(); }

class UseFinder {
public:
  UseFinder(const Tree& tree, const Tokens& tokens) : tree_(tree), tokens_(tokens) {}

  std::vector<Use> run() {
    for (const auto* declaration : tree_.all<NamedDecl>())
      visit(declaration);
    for (const auto* statement : tree_.all<Stmt>())
      visit(statement);
    function_ = nullptr;
    // The tree's lists leave out what is inside types and attributes, such as an array's length.
    for (size_t index = 0; index < tokens_.size(); ++index)
      if (needsDouble(tree_, tokens_, index))
        add(feature::fp64, index);
      else if (tokens_[index].text.starts_with("HALF_") && !tree_.isUsersName(index) &&
               tree_.expressionAt(Span::at(index)))
        add(feature::fp16, index);
    // Clang has no declarations of some vendors' builtins.
    for (const Problem& problem : tree_.problems())
      if (problem.is(diag::err_undeclared_var_use) && problem.at + 1 < tokens_.size() &&
          tokens_[problem.at + 1].is("("))
        if (const Builtin* builtin = findBuiltin(tokens_[problem.at].text))
          add(builtin->feature, problem.at);
    std::ranges::sort(uses_, {}, [](const Use& use) { return std::pair(use.at, use.feature); });
    return std::move(uses_);
  }

private:
  void add(std::string_view feature, size_t at, bool isCertain = true) {
    if (!feature.empty())
      uses_.push_back({feature, at, function_, isCertain});
  }

  /// A type that the user wrote. `half` alone may be pointed to and stored with no extension.
  void addType(QualType written, size_t at) {
    QualType type = innermostOf(written);
    if (const auto* atomic = type->getAs<AtomicType>()) {
      type = atomic->getValueType();
      add(feature::c11Atomics, at);
      if (tree_.context().getTypeSize(type) == 64)
        add(feature::wideAtomics, at);
    }
    if (elementOf(type)->isSpecificBuiltinType(BuiltinType::Double))
      add(feature::fp64, at);
    if (isHalf(type) && lanesOf(type) > 1)
      add(feature::fp16, at);
    if (type->isPipeType())
      add(feature::pipes, at);
    if (written->isPointerType() &&
        written->getPointeeType().getAddressSpace() == LangAS::opencl_generic)
      add(feature::genericPointers, at, false);
  }

  void visit(const NamedDecl* declaration) {
    const auto* function = dyn_cast<FunctionDecl>(declaration);
    function_ = function ? function
                         : dyn_cast_or_null<FunctionDecl>(declaration->getParentFunctionOrMethod());
    if (const auto* alias = dyn_cast<TypedefNameDecl>(declaration))
      addType(alias->getUnderlyingType(),
              tree_.indexOf(alias->getTypeSourceInfo()->getTypeLoc().getBeginLoc()));
    const auto* declarator = dyn_cast<DeclaratorDecl>(declaration);
    if (!declarator || !declarator->getTypeSourceInfo())
      return;
    const size_t at = tree_.indexOf(declarator->getTypeSpecStartLoc());
    const QualType type = function ? function->getReturnType() : declarator->getType();
    addType(type, at);
    if (!isa<FieldDecl>(declaration) && isHalf(tree_.context().getBaseElementType(type)))
      add(feature::fp16, at);

    const auto* variable = dyn_cast<VarDecl>(declaration);
    if (const std::optional<ImageKind> kind = variable ? imageKindOf(type) : std::nullopt)
      for (const std::string_view feature : featuresOf(*kind))
        add(feature, tree_.nameOf(variable));
    if (variable && variable->hasGlobalStorage() &&
        type.getAddressSpace() == LangAS::opencl_global && !type.isConstant(tree_.context()))
      add(feature::programVariables, tree_.nameOf(variable), false);
  }

  void visit(const Stmt* statement) {
    function_ = tree_.functionOf(statement);
    if (const auto* assembly = dyn_cast<GCCAsmStmt>(statement))
      add(featureOfAssembly(assembly->getAsmString()->getBytes()), startOf(assembly));
    const auto* expression = dyn_cast<Expr>(statement);
    if (!expression || expression->containsErrors() || expression->getType().isNull())
      return;

    // The members of a struct may be given values with no extension.
    if (expression->isPRValue() && isHalf(expression->getType()) &&
        !(isa<ImplicitCastExpr, ImplicitValueInitExpr>(expression) &&
          isa_and_nonnull<InitListExpr>(tree_.parentOf(expression))))
      add(feature::fp16, startOf(expression));
    if (isa<ExplicitCastExpr, CompoundLiteralExpr, AsTypeExpr>(expression))
      addType(expression->getType(),
              startOf(expression) + (tokens_[startOf(expression)].is("(") ? 1 : 0));
    else if (const auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(expression);
             size && size->isArgumentType())
      addType(size->getArgumentType(), startOf(size) + 2);
    else if (const auto* store = dyn_cast<BinaryOperator>(expression);
             store && store->isAssignmentOp())
      visitStore(store);
    else if (const auto* call = dyn_cast<CallExpr>(expression))
      visitCall(call);
    // The constants, and the conversions, whose names are all that says double.
    if (isa<FloatingLiteral, CallExpr>(expression) &&
        needsDouble(tree_, tokens_, startOf(expression)))
      add(feature::fp64, startOf(expression));
  }

  void visitStore(const BinaryOperator* store) {
    if (!spellSpace(store->getLHS()->getType().getAddressSpace()).empty() &&
        tree_.context().getTypeSize(store->getType()) < 32)
      add(feature::byteStores, startOf(store));
  }

  void visitCall(const CallExpr* call) {
    add(featureOfCall(tree_, call), startOf(call));
    if (const std::optional<AtomicCall> atomic = describeAtomic(tree_, call))
      for (const std::string_view feature : atomic->features())
        add(feature, startOf(call));
  }

  size_t startOf(const Stmt* statement) const { return tree_.spanOf(statement).first; }

  const Tree& tree_;
  const Tokens& tokens_;
  const FunctionDecl* function_ = nullptr;
  std::vector<Use> uses_;
};

} // namespace

std::vector<Use> usesIn(const Tree& tree, const Tokens& tokens) {
  return UseFinder(tree, tokens).run();
}

std::optional<Use> firstUseOf(std::string_view feature, const std::vector<Use>& uses) {
  const auto first = std::ranges::find(uses, feature, &Use::feature);
  return first == uses.end() ? std::nullopt : std::optional(*first);
}

bool needsDouble(const Tree& tree, const Tokens& tokens, size_t index) {
  return spellsDouble(tokens[index]) && isCompilersWord(tree, tokens, index);
}

bool showsDoubleArithmetic(const Token& token) {
  return !isDoubleLimit(token) && (token.origin >= 0 || token.side != Token::Side::Before);
}

bool isCompilersWord(const Tree& tree, const Tokens& tokens, size_t index) {
  const bool isInOtherNamespace =
      index > 0 && tokens[index - 1].is(".", "->", "struct", "union", "enum", "goto");
  return !isInOtherNamespace && !tree.isUsersName(index);
}

} // namespace clmend
