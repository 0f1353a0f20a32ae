#include "rewrites/launch/stretches.h"

namespace clmend {

using namespace clang;

bool isHostsObject(QualType type) {
  return type->isImageType() || type->isSamplerT() || type->isPipeType() || type->isQueueT();
}

bool isPersonalVariable(const VarDecl* variable) {
  if (!isPrivateVariable(variable) || isHostsObject(variable->getType()))
    return false;
  // A constant must stay one, for it may be an array's size or a case's value.
  ASTContext& context = variable->getASTContext();
  return isa<ParmVarDecl>(variable) || !variable->getType().isConstant(context) ||
         !variable->getInit() || !variable->getInit()->isConstantInitializer(context, false);
}

Stretches::Stretches(const Editor& editor, const Divergence& divergence,
                     const FunctionDecl* function)
    : editor_(editor), divergence_(divergence) {
  // A landing cuts a stretch in two, which can part another label from its goto.
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    cut(function);
    for (const auto* jump : editor.tree().all<GotoStmt>())
      if (const Stmt* label = jump->getLabel()->getStmt();
          around(editor.spanOf(jump).first) != around(editor.spanOf(label).first))
        hasGrown |= landings_.insert(label).second;
  }
}

const Stretches::Stretch* Stretches::around(size_t token) const {
  const auto next = llvm::partition_point(
      stretches_, [&](const Stretch& each) { return each.span.end <= token; });
  return next != stretches_.end() && next->span.first <= token ? &*next : nullptr;
}

void Stretches::cut(const FunctionDecl* function) {
  stretches_.clear();
  frame_.clear();
  unbraced_.clear();
  addBody(function->getBody());
}

void Stretches::addBody(const Stmt* body) {
  if (const auto* block = dyn_cast<CompoundStmt>(body)) {
    for (const Stmt* statement : block->body())
      add(statement);
  } else {
    unbraced_.push_back(body);
    add(body);
  }
  if (std::exchange(isOpen_, false))
    stretches_.back().isLast = true;
}

void Stretches::add(const Stmt* statement) {
  const Span span = statementSpan(editor_.tree(), editor_.tokens(), statement);
  const auto leadsToLanding = [&] {
    const Stmt* inner = statement;
    while (inner && !isa<SwitchCase>(inner) && !landings_.contains(inner))
      inner = prefixedBy(inner);
    return inner != nullptr;
  };
  if (divergence_.holdsMeeting(span) || leadsToLanding() || isSameForAll(statement))
    return addToFrame(statement);
  if (!std::exchange(isOpen_, true))
    stretches_.push_back({span, {}});
  stretches_.back().span.end = span.end;
  stretches_.back().statements.push_back(statement);
}

void Stretches::addToFrame(const Stmt* statement) {
  isOpen_ = false;
  frame_.push_back(statement);
  if (const Stmt* inner = prefixedBy(statement)) {
    add(inner);
  } else if (isa<CompoundStmt>(statement)) {
    addBody(statement);
  } else if (const auto* choice = dyn_cast<IfStmt>(statement)) {
    addBody(choice->getThen());
    if (choice->getElse())
      addBody(choice->getElse());
  } else if (const auto* table = dyn_cast<SwitchStmt>(statement)) {
    addBody(table->getBody());
  } else if (const Stmt* body = loopBodyOf(statement)) {
    addBody(body);
  }
}

/// A declaration of types, constants or shared memory, which later stretches must see.
bool Stretches::isSameForAll(const Stmt* statement) const {
  const auto* declarations = dyn_cast<DeclStmt>(statement);
  return declarations && llvm::none_of(declarations->decls(), [](const Decl* declaration) {
           return isa<VarDecl>(declaration) && isPersonalVariable(cast<VarDecl>(declaration));
         });
}

} // namespace clmend
