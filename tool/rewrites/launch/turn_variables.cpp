#include "rewrites/launch/turn_variables.h"

#include "edit/declarations.h"
#include "edit/expressions.h"
#include "rewrites/launch/refitted_kernel.h"

namespace clmend {

using namespace clang;

namespace {

/// Past this, a loop over the turns is left as a loop, and its arrays in memory.
constexpr size_t mostUnrolledTurns = 8;
/// The same for the unrolled program, which would take a driver too long to build.
constexpr size_t mostUnrolledTokens = 16000;

enum class Usage : std::uint8_t { Read, Changed, PointedTo };

Usage usageOf(const Tree& tree, const Expr* object) {
  const Stmt* parent = parentPastParentheses(tree, object);
  const auto* cast = dyn_cast_or_null<ImplicitCastExpr>(parent);
  if (cast && cast->getCastKind() == CK_ArrayToPointerDecay) {
    const auto* element = dyn_cast_or_null<ArraySubscriptExpr>(tree.parentOf(cast));
    return element ? usageOf(tree, element) : Usage::PointedTo;
  }
  if (const auto* unary = dyn_cast_or_null<UnaryOperator>(parent);
      unary && unary->getOpcode() == UO_AddrOf)
    return Usage::PointedTo;
  if (isa_and_nonnull<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr>(parent))
    return usageOf(tree, llvm::cast<Expr>(parent));
  return cast && cast->getCastKind() == CK_LValueToRValue ? Usage::Read : Usage::Changed;
}

/// Those in `typeof` and in the bounds of arrays are not among the tree's expressions.
std::vector<size_t> usesInTypes(const Editor& editor, const VarDecl* variable,
                                const std::vector<Span>& operands) {
  const auto isOperand = [&](size_t at) {
    return llvm::any_of(operands, [&](Span span) { return span.covers(Span::at(at)); });
  };
  std::vector<size_t> uses = operands.empty()
                                 ? std::vector<size_t>()
                                 : usesOfVariable(editor, editor.tree().nameOf(variable));
  std::erase_if(uses, std::not_fn(isOperand));
  return uses;
}

std::string elementInTurn(const std::string& array) { return array + "[" + turnName + "]"; }

std::string copyingOf(const ASTContext& context, QualType type, const std::string& to,
                      const std::string& from, const std::string& index = "clmend_index") {
  const ConstantArrayType* array = context.getAsConstantArrayType(type);
  if (const auto* record = type->getAs<RecordType>(); record && record->hasConstFields())
    return "for (uint " + index + " = 0; " + index + " < sizeof " + from + "; ++" + index +
           ") ((uchar*)&" + to + ")[" + index + "] = ((const uchar*)&" + from + ")[" + index + "];";
  if (!array)
    return to + " = " + from + ";";
  return "for (uint " + index + " = 0; " + index + " < " + std::to_string(array->getZExtSize()) +
         "; ++" + index + ") " +
         copyingOf(context, array->getElementType(), to + "[" + index + "]",
                   from + "[" + index + "]", index + "_");
}

} // namespace

TurnVariables::TurnVariables(Editor& editor, NameMaker& names, const FunctionDecl* function)
    : editor_(editor), tree_(editor.tree()), names_(names), function_(function) {
  for (const auto* value : tree_.all<Expr>())
    if (tree_.functionOf(value) != function)
      continue;
    else if (const auto* name = dyn_cast<DeclRefExpr>(value))
      uses_[name->getDecl()].push_back(name);
    else if (isa<CompoundLiteralExpr>(value) && usageOf(tree_, value) == Usage::PointedTo)
      literals_.push_back(value);
  const Span body = editor.spanOf(function->getBody());
  for (size_t at = body.first; at < body.end; ++at)
    if (editor.token(at).is("sizeof", "typeof", "__typeof", "__typeof__", "__alignof__",
                            "vec_step"))
      typeOperands_.push_back(
          {at + 1,
           (editor.token(at + 1).is("(") ? matchingBracket(editor.tokens(), at + 1) : at + 1) + 1});
}

std::string TurnVariables::arrayOf(const std::string& name) const {
  return name + "[" + std::to_string(volumeOf(editor_.refit().slices())) + "]";
}

std::string TurnVariables::eachTurn() const {
  const std::string turn = turnName;
  return " for (uint " + turn + " = 0; " + turn + " < " +
         std::to_string(volumeOf(editor_.refit().slices())) + "; ++" + turn + ") ";
}

Tokens TurnVariables::eachTurnUnrolled() const {
  Tokens head = tokenise(eachTurn());
  if (const size_t turns = volumeOf(editor_.refit().slices());
      turns <= mostUnrolledTurns && turns * editor_.tokens().size() <= mostUnrolledTokens)
    head.insert(head.begin(), Token())->text = "#pragma unroll";
  return head;
}

void TurnVariables::useElements(const VarDecl* variable, const std::string& array) {
  for (const DeclRefExpr* use : uses_[variable])
    editor_.replace(editor_.spanOf(use), passedWhole_.contains(use) ? array : elementInTurn(array));
  for (const size_t use : usesInTypes(editor_, variable, typeOperands_))
    editor_.replace(Span::at(use), elementInTurn(array));
}

std::string TurnVariables::spreadParameters() {
  std::string copies;
  for (const ParmVarDecl* parameter : function_->parameters()) {
    const auto isRead = [&](const Expr* use) { return usageOf(tree_, use) == Usage::Read; };
    if (!isPersonalVariable(parameter) ||
        (isKernel(function_) && llvm::all_of(uses_[parameter], isRead)))
      continue;
    const std::string array = names_.make("clmend_each_" + parameter->getNameAsString());
    useElements(parameter, array);
    const std::string declaration = declarationOf(editor_, parameter, arrayOf(array));
    if (isKernel(function_)) {
      copies += declaration + ";" + eachTurn() + elementInTurn(array) + " = " +
                parameter->getNameAsString() + "; ";
      continue;
    }
    for (const FunctionDecl* each : function_->redecls())
      editor_.replace(itemsIn(editor_.tokens(), parametersOpen(editor_, each))
                          .at(parameter->getFunctionScopeIndex()),
                      declaration);
  }
  return copies;
}

bool TurnVariables::outlasts(const VarDecl* variable, const Stretches::Stretch& stretch) const {
  const auto isOutside = [&](size_t use) { return !stretch.span.covers(Span::at(use)); };
  return llvm::any_of(usesInTypes(editor_, variable, typeOperands_), isOutside) ||
         llvm::any_of(uses_.lookup(variable), [&](const Expr* use) {
           return !stretch.span.covers(editor_.spanOf(use)) ||
                  (!stretch.isLast && usageOf(tree_, use) == Usage::PointedTo);
         });
}

/// Such an object has no name under which it could become an array.
void TurnVariables::refuseLastingLiterals(const Stretches::Stretch& stretch) {
  for (const Expr* literal : literals_) {
    const Stmt* statement = literal;
    while (isa_and_nonnull<Expr, LabelStmt, AttributedStmt>(tree_.parentOf(statement)))
      statement = tree_.parentOf(statement);
    const auto isAround = [&](const Stmt* top) {
      return top == statement ||
             (isa<DeclStmt>(top) && editor_.spanOf(top).covers(editor_.spanOf(literal)));
    };
    if (!stretch.isLast && llvm::any_of(stretch.statements, isAround))
      editor_.refuse(editor_.spanOf(literal).first,
                     "a pointer to this literal may outlast a barrier; put it in a variable");
  }
}

std::string TurnVariables::spreadVariablesOf(const Stretches::Stretch& stretch) {
  refuseLastingLiterals(stretch);
  std::string arrays;
  for (const Stmt* statement : stretch.statements) {
    const auto* declarations = dyn_cast<DeclStmt>(statement);
    const auto* variable =
        declarations ? dyn_cast<VarDecl>(*std::prev(declarations->decl_end())) : nullptr;
    if (!variable || !outlasts(variable, stretch))
      continue;
    const std::string name = variable->getNameAsString();
    const std::string array = names_.make("clmend_each_" + name);
    useElements(variable, array);
    arrays += declarationOf(editor_, variable, arrayOf(array));
    if (const unsigned bits = variable->getMaxAlignment()) {
      arrays += " __attribute__((__aligned__(" + std::to_string(bits / 8) + ")))";
      if (tree_.context().getTypeSize(variable->getType()) % bits != 0)
        editor_.refuse(tree_.nameOf(variable),
                       "an array of this variable would not keep its alignment");
    }
    arrays += "; ";
    if (variable->hasInit())
      editor_.insertAfter(
          Span::at(editor_.spanOf(statement).last()),
          " " + copyingOf(tree_.context(), variable->getType(), elementInTurn(array), name));
  }
  return arrays;
}

void TurnVariables::spreadCall(const CallExpr* call) {
  for (const Expr* argument : call->arguments())
    passedWhole_.insert(argument->IgnoreImpCasts());
  const VarDecl* result = tree_.variableInitialisedBy(call);
  if (!result)
    return;
  const std::string array = result->getNameAsString();
  useElements(result, array);
  editor_.replace({editor_.spanOf(result).first, editor_.spanOf(call).first},
                  declarationOf(editor_, result, arrayOf(array)) + "; ");
  appendItem(editor_, syntaxOf(editor_, call).open, array);
}

} // namespace clmend
