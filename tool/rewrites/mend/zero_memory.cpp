// Some drivers happen to hand out zeros, and programs that were tested on those read what they
// never wrote. The runtime zeroes buffers and images; this does the rest.
#include "analysis/statements.h"
#include "edit/object_parts.h"
#include "edit/relocation.h"
#include "frontend/types.h"
#include "rewrites/mend/zero_local_memory.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool isLocalVariable(const VarDecl* variable) {
  return variable->getType().getAddressSpace() == LangAS::opencl_local;
}

bool startsUndefined(const Editor& editor, const VarDecl* variable) {
  const ASTContext& context = editor.tree().context();
  return variable->isLocalVarDecl() && !variable->hasInit() &&
         (variable->hasLocalStorage() || isLocalVariable(variable)) &&
         !editor.token(editor.tree().nameOf(variable)).isInLibrary &&
         !context.getBaseElementType(variable->getType())->isOpenCLSpecificType() &&
         context.getTypeSize(variable->getType()) > 0 && variable->isReferenced();
}

/// Whether a jump can take a work-item past the place where the variable would be zeroed. Local
/// memory needs the whole group there, and just once.
bool isBypassed(const Editor& editor, const VarDecl* variable, const ControlFlow& flow) {
  const size_t name = editor.tree().nameOf(variable);
  if (isLocalVariable(variable))
    return llvm::any_of(flow.jumps,
                        [&](const Jump& jump) { return (jump.from < name) != (jump.to < name); });
  const size_t scopeEnd =
      matchingBracket(editor.tokens(), enclosingBracket(editor.tokens(), name).value_or(0));
  return llvm::any_of(flow.jumps, [&](const Jump& jump) {
    return isa<GotoStmt, SwitchStmt>(jump.source) && (jump.from < name || jump.from > scopeEnd) &&
           jump.to > name && jump.to < scopeEnd &&
           llvm::any_of(usesOfVariable(editor, name), [&](size_t use) { return use >= jump.to; });
  });
}

/// Moves such variables behind the declarations that their function starts with. Returns whether
/// there were any.
bool moveBypassedVariables(Editor& editor) {
  std::vector<const VarDecl*> bypassed;
  for (const auto& [function, statements] : statementsByFunction(editor.tree())) {
    const ControlFlow flow(editor.tree(), editor.tokens(), statements);
    for (const Stmt* statement : statements)
      if (const auto* group = dyn_cast<DeclStmt>(statement))
        for (const Decl* declaration : group->decls())
          if (const auto* variable = dyn_cast<VarDecl>(declaration);
              variable && startsUndefined(editor, variable) && isBypassed(editor, variable, flow))
            bypassed.push_back(variable);
  }
  Relocation::forEach(editor, bypassed, [&](Relocation& variable) {
    if (variable.splitIfShared())
      return;
    const Stmt* body = variable.function()->getBody();
    size_t last = editor.spanOf(body).first;
    for (const Stmt* child : body->children()) {
      if (!isa<DeclStmt>(child) || editor.spanOf(child).end > variable.name())
        break;
      last = editor.spanOf(child).last();
    }
    if (const auto declaration = variable.cut(variable.newName(), variable.newName(), last + 1))
      editor.insertAfter(Span::at(last), " " + *declaration);
  });
  return !bypassed.empty();
}

/// The name may be in parentheses, as in `(*rows)[4]`.
size_t endOfDeclarator(const Editor& editor, size_t name) {
  size_t end = name;
  while (!editor.token(end).is(",", ";"))
    end = (editor.token(end).is("(", "[") ? matchingBracket(editor.tokens(), end) : end) + 1;
  return end;
}

void zeroPrivateVariable(Editor& editor, NameMaker& names, const VarDecl* variable) {
  const QualType type = variable->getType();
  const size_t name = editor.tree().nameOf(variable);
  const Span declarator{name, endOfDeclarator(editor, name)};
  // An initialiser reaches only the first member of a union.
  if (llvm::any_of(typesWithin(type), [&](QualType part) {
        return editor.tree().context().getBaseElementType(part)->isUnionType();
      })) {
    editor.insertAfter(declarator, ", *" + names.make("clmend_zeroed_" + editor.token(name).text) +
                                       " = (" +
                                       inChunks(editor, "clmend_zero_Count_Chunk_by_Part", type) +
                                       "(&" + editor.token(name).text + "), (__private void*)0)");
    freezeLayout(editor, type);
  } else {
    editor.insertAfter(declarator, type->isAggregateType() ? " = {0}" : " = 0");
  }
  editor.warn(name, "'" + editor.token(name).text + "' now starts as zero");
}

} // namespace

void zeroMemory(Editor& editor) {
  if (!editor.isForced())
    return;
  if (moveBypassedVariables(editor)) {
    editor.runAgain();
    return;
  }
  editor.dependOnTypes();
  NameMaker names(editor.tokens());
  llvm::DenseSet<const Decl*> locals;
  for (const auto* variable : editor.tree().all<VarDecl>()) {
    if (!startsUndefined(editor, variable))
      continue;
    if (isLocalVariable(variable))
      locals.insert(variable);
    else
      zeroPrivateVariable(editor, names, variable);
  }
  zeroLocalVariables(editor, locals);
  zeroLocalArguments(editor, names);
}

} // namespace clmend
