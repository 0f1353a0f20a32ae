// One step towards the form that folding takes. The kinds of edit take turns, so that none copies
// what another changes.
#include "analysis/call_graph.h"
#include "edit/declarations.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/stretches.h"

namespace clmend {
namespace {

using namespace clang;

class FoldPreparer {
public:
  FoldPreparer(Editor& editor, const Divergence& divergence)
      : editor_(editor), tree_(editor.tree()), divergence_(divergence), names_(editor.tokens()) {}

  void replaceContinues(const Stmt* statement) {
    std::string label;
    for (const Jump& jump : divergence_.jumps())
      if (isa<ContinueStmt>(jump.source) && jump.target == statement) {
        label = label.empty() ? names_.make("clmend_continue") : label;
        editor_.replace(Span::at(jump.from), "goto " + label);
      }
    if (!label.empty())
      editor_.wrap(spanOf(loopBodyOf(statement)), "{ ", " " + label + ":; }");
  }

  void plainHead(const Stmt* statement) {
    const auto* hinted = dyn_cast_or_null<AttributedStmt>(tree_.parentOf(statement));
    const Span whole = spanOf(hinted ? hinted : statement);
    const auto* counted = dyn_cast<ForStmt>(statement);
    Tokens before = counted && counted->getInit() ? cut(spanOf(counted->getInit()), ";") : Tokens();
    Tokens first;
    Tokens last = counted && counted->getInc()
                      ? concatenated(cut(editor_.spanOf(counted->getInc()), ""), ";")
                      : Tokens();
    const Stmt* body = loopBodyOf(statement);
    if (const Expr* condition = conditionOf(statement); condition && hasEffect(condition)) {
      const std::string name = body ? "1" : names_.make("clmend_choice");
      const Tokens value = concatenated("(", cut(editor_.spanOf(condition), name), ")");
      if (body)
        (isa<DoStmt>(statement) ? last : first) = concatenated("if (!", value, ") break;");
      else if (isa<IfStmt>(statement))
        before = concatenated("int " + name + " = !!", value, ";");
      else
        before = concatenated(spellType(condition->getType()) + " " + name + " = ", value, ";");
    }
    enclose(whole, before, {});
    if (body)
      enclose(spanOf(body), first, last);
  }

  void plainDeclaration(const Stmt* statement) {
    const auto* declarations = dyn_cast<DeclStmt>(statement);
    if (!declarations || declarations->isSingleDecl())
      return;
    const auto* variable = dyn_cast<VarDecl>(*std::prev(declarations->decl_end()));
    if (!variable || llvm::none_of(declarations->decls(), [](const Decl* each) {
          return isa<VarDecl>(each) && isPersonalVariable(cast<VarDecl>(each));
        }))
      return;
    const auto* tag = dyn_cast<TagDecl>(*declarations->decl_begin());
    if (!tag || !tag->isThisDeclarationADefinition())
      return Declaration::of(editor_, tree_.nameOf(variable)).split(editor_);
    const Span braces = tree_.spanOf(tag->getBraceRange());
    const std::string name =
        tag->getIdentifier() ? tag->getNameAsString() : names_.make("clmend_tag");
    if (!tag->getIdentifier())
      editor_.insertBefore(braces, " " + name + " ");
    size_t end = braces.end;
    while (editor_.token(end).is("__attribute__"))
      end = matchingBracket(editor_.tokens(), end + 1) + 1;
    const Span qualifiers{spanOf(statement).first, editor_.spanOf(tag).first};
    editor_.insertBefore(
        Span::at(end),
        concatenated("; ", cut(qualifiers, ""), " " + tag->getKindName().str() + " " + name + " "));
  }

  void plainCall(const Stmt* statement) {
    const auto* declarations = dyn_cast<DeclStmt>(statement);
    const auto* variable = declarations ? dyn_cast<VarDecl>(*declarations->decl_begin()) : nullptr;
    const Expr* value = variable ? variable->getInit() : dyn_cast<Expr>(statement);
    const auto* call = value ? dyn_cast<CallExpr>(value->IgnoreImpCasts()) : nullptr;
    const FunctionDecl* helper =
        call && divergence_.meets(call) ? definitionCalledBy(call) : nullptr;
    if (!helper || isPlainCall(call, variable))
      return;
    const CallSyntax syntax = syntaxOf(editor_, call);
    Tokens code;
    Tokens arguments;
    for (const auto [parameter, argument] : llvm::zip(helper->parameters(), syntax.arguments)) {
      Tokens passed = editor_.copy(argument);
      if (isPersonalVariable(parameter)) {
        const std::string name = names_.make(passedPrefix);
        code = concatenated(code, declarationOf(editor_, parameter, name) + " = ", passed, "; ");
        passed = tokenise(name);
      }
      arguments = concatenated(arguments, arguments.empty() ? "" : ", ", passed);
    }
    const std::string result = names_.make(returnedPrefix);
    code = concatenated(
        code, call->getType()->isVoidType() ? "" : declarationOf(editor_, helper, result) + " = ",
        editor_.copy(syntax.callee), "(", arguments, "); ");
    if (variable) {
      editor_.insertBefore(spanOf(statement), code);
      editor_.replace(editor_.spanOf(call), result);
    } else {
      editor_.replace(spanOf(statement), concatenated("{ ", code, "}"));
    }
  }

private:
  static constexpr const char* passedPrefix = "clmend_passed";
  static constexpr const char* returnedPrefix = "clmend_returned";

  Span spanOf(const Stmt* statement) const {
    return statementSpan(tree_, editor_.tokens(), statement);
  }

  bool hasEffect(const Expr* value) const {
    return value->HasSideEffects(tree_.context()) &&
           (!divergence_.isHarmless(value) || changesVariable(value));
  }
  static bool changesVariable(const Stmt* node) {
    return node && (objectChangedBy(node) || llvm::any_of(node->children(), changesVariable));
  }

  Tokens cut(Span span, std::string_view rest) {
    editor_.replace(span, rest);
    return editor_.copy(span);
  }

  void enclose(Span span, const Tokens& first, const Tokens& last) {
    if (first.empty() && last.empty())
      return;
    editor_.insertBefore(span, concatenated("{ ", first, " "));
    editor_.insertAfter(span, concatenated(" ", last, " }"));
  }

  bool isPlainCall(const CallExpr* call, const VarDecl* result) const {
    return (call->getType()->isVoidType() ||
            (result && result->getName().starts_with(returnedPrefix))) &&
           llvm::all_of(call->arguments(), [&](const Expr* argument) {
             const auto* name = dyn_cast<DeclRefExpr>(argument->IgnoreImpCasts());
             return isHostsObject(argument->getType()) ||
                    (name && name->getDecl()->getName().starts_with(passedPrefix));
           });
  }

  Editor& editor_;
  const Tree& tree_;
  const Divergence& divergence_;
  NameMaker names_;
};

} // namespace

void prepareForFolding(Editor& editor, const Divergence& divergence,
                       const std::vector<const FunctionDecl*>& functions) {
  std::vector<const Stmt*> frame;
  std::vector<const Stmt*> all;
  for (const FunctionDecl* function : functions) {
    const Stretches stretches(editor, divergence, function);
    llvm::append_range(frame, stretches.frame());
    for (const Stretches::Stretch& stretch : stretches.all())
      llvm::append_range(all, stretch.statements);
  }
  llvm::append_range(all, frame);

  FoldPreparer preparer(editor, divergence);
  for (const auto& [step, statements] : {std::pair(&FoldPreparer::replaceContinues, &frame),
                                         std::pair(&FoldPreparer::plainHead, &frame),
                                         std::pair(&FoldPreparer::plainDeclaration, &all),
                                         std::pair(&FoldPreparer::plainCall, &frame)})
    if (editor.edits().empty())
      for (const Stmt* statement : *statements)
        (preparer.*step)(statement);
}

} // namespace clmend
