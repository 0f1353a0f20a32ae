#include "edit/expressions.h"

#include "frontend/types.h"

namespace clmend {

using namespace clang;

bool isPrimary(const Tokens& tokens, Span span) {
  size_t at = matchingBracket(tokens, span.first) + 1;
  const bool mayBeCast = tokens[span.first].is("(");
  while (at < span.end) {
    if (tokens[at].is(".", "->"))
      at += 2;
    else if (tokens[at].is("[") || (tokens[at].is("(") && !mayBeCast))
      at = matchingBracket(tokens, at) + 1;
    else
      return false;
  }
  return true;
}

void convertTo(Editor& editor, Span span, QualType from, QualType to) {
  const Token& token = editor.token(span.first);
  const std::string name = spellType(lanesOf(from) > 1 ? to : elementOf(to));
  // A typedef's name keeps the cast right if a macro changes the type, and size_t on any device.
  const auto* alias = lanesOf(to) == 1 ? to->getAs<TypedefType>() : nullptr;
  const bool usesAlias = alias && alias->getDecl()->isDefinedOutsideFunctionOrMethod() &&
                         !alias->desugar().hasQualifiers();
  const std::string cast = "(" + (usesAlias ? alias->getDecl()->getNameAsString() : name) + ")";
  if (lanesOf(from) > 1)
    editor.wrap(span, "convert_" + name + "(", ")");
  else if (span.size() == 1 && name == "float" && !usesAlias && isFloatingLiteral(token) &&
           !llvm::isAlpha(token.text.back()) && token.location.isFileID())
    editor.replace(span, token.text + "f");
  else if (isPrimary(editor.tokens(), span))
    editor.insertBefore(span, cast);
  else
    editor.wrap(span, cast + "(", ")");
}

const Stmt* parentPastParentheses(const Tree& tree, const Expr*& node) {
  while (const auto* parentheses = dyn_cast_or_null<ParenExpr>(tree.parentOf(node)))
    node = parentheses;
  return tree.parentOf(node);
}

bool isValueUsed(const Tree& tree, const Expr* value) {
  const Stmt* user = parentPastParentheses(tree, value);
  if (const auto* comma = dyn_cast_or_null<BinaryOperator>(user); comma && comma->isCommaOp())
    return value == comma->getRHS() && isValueUsed(tree, comma);
  if (const auto* block = dyn_cast_or_null<CompoundStmt>(user)) {
    const auto* whole = dyn_cast_or_null<StmtExpr>(tree.parentOf(block));
    return whole && block->getStmtExprResult() == value && isValueUsed(tree, whole);
  }
  if (const auto* outer = dyn_cast_or_null<Expr>(user))
    return !isa<CastExpr>(outer) || !outer->getType()->isVoidType();
  const auto isConditionOf = [&]<typename Statement>(const Statement* statement) {
    return statement && statement->getCond() == value;
  };
  return !user || isa<ReturnStmt, AsmStmt>(user) || isConditionOf(dyn_cast<IfStmt>(user)) ||
         isConditionOf(dyn_cast<WhileStmt>(user)) || isConditionOf(dyn_cast<DoStmt>(user)) ||
         isConditionOf(dyn_cast<ForStmt>(user)) || isConditionOf(dyn_cast<SwitchStmt>(user));
}

std::string verbOf(const BinaryOperator* assignment) {
  static const std::map<StringRef, std::string> verbs = {
      {"=", "assign"},  {"+=", "add"},    {"-=", "subtract"}, {"*=", "multiply"},
      {"/=", "divide"}, {"%=", "reduce"}, {"&=", "and"},      {"|=", "or"},
      {"^=", "xor"},    {"<<=", "shl"},   {">>=", "shr"}};
  return verbs.at(assignment->getOpcodeStr());
}

bool isFloatingLiteral(const Token& token) {
  const std::string& text = token.text;
  if (!llvm::isDigit(text[0]) && !(text.size() > 1 && text[0] == '.' && llvm::isDigit(text[1])))
    return false;
  return text.find_first_of(text.starts_with("0x") || text.starts_with("0X") ? "pP" : ".eE") !=
         std::string::npos;
}

} // namespace clmend
