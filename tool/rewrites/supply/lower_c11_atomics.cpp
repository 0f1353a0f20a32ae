// The atomics of OpenCL C 2.0 on those of 1.1, which are relaxed. A fence adds ordering within a
// work-group; nothing in 1.1 orders memory between groups.
#include "rewrites/pipeline.h"
#include "edit/functions.h"
#include "frontend/types.h"

namespace clmend {
namespace {

using namespace clang;

struct AtomicCall {
  const CallExpr* call;
  /// "fetch_add" and so on.
  std::string operation;
  /// The arguments that remain.
  unsigned operands = 0;
  /// Enumerators' names, or "" for a value that is not constant. By default there are none.
  std::set<std::string> orders;
  std::string scope;

  bool isRelaxed() const {
    return operation == "init" || orders == std::set<std::string>{"memory_order_relaxed"};
  }
  bool isWithinGroup() const {
    return scope.ends_with("work_group") || scope.ends_with("work_item") ||
           scope.ends_with("sub_group");
  }
};

std::string enumeratorOf(const Expr* argument, const EnumDecl* enumeration,
                         const ASTContext& context) {
  if (Expr::EvalResult value; argument->EvaluateAsInt(value, context))
    for (const EnumConstantDecl* enumerator : enumeration->enumerators())
      if (llvm::APSInt::isSameValue(enumerator->getInitVal(), value.Val.getInt()))
        return enumerator->getNameAsString();
  return "";
}

std::optional<AtomicCall> describe(const Tree& tree, const CallExpr* call) {
  const std::string builtin = builtinName(tree, call);
  StringRef name = builtin;
  const QualType target =
      call->getNumArgs() > 0 ? call->getArg(0)->getType()->getPointeeType() : QualType();
  if (!name.consume_front("atomic_") ||
      (name != "work_item_fence" && (target.isNull() || !target->isAtomicType())))
    return std::nullopt;
  name.consume_back("_explicit");
  AtomicCall atomic{call, name.str(), 0, {}, ""};
  for (const auto [parameter, argument] :
       llvm::zip(call->getDirectCallee()->parameters(), call->arguments())) {
    const auto* enumeration = parameter->getType()->getAs<EnumType>();
    if (!enumeration)
      ++atomic.operands;
    else if (const EnumDecl* type = enumeration->getDecl();
             type->enumerator_begin()->getName().starts_with("memory_order"))
      atomic.orders.insert(enumeratorOf(argument, type, tree.context()));
    else
      atomic.scope = enumeratorOf(argument, type, tree.context());
  }
  return atomic;
}

bool isNative(const Editor& editor, const AtomicCall& atomic) {
  const auto has = [&](const char* feature) {
    return editor.target().has(std::string("__opencl_c_atomic_") + feature);
  };
  const bool isSequential = atomic.orders.empty() || atomic.orders.contains("memory_order_seq_cst");
  return editor.dialect() >= 200 && !editor.isForced() &&
         (atomic.operation == "init" ||
          ((atomic.isWithinGroup() || has("scope_device")) &&
           (atomic.isRelaxed() || has(isSequential ? "order_seq_cst" : "order_acq_rel"))));
}

void lowerCall(Editor& editor, const AtomicCall& atomic) {
  const CallSyntax syntax = syntaxOf(editor, atomic.call);
  const Expr* first = atomic.call->getArg(0)->IgnoreImpCasts();
  const bool isFence = atomic.operation == "work_item_fence";
  const QualType target = isFence ? QualType()
                          : first->getType()->isArrayType()
                              ? editor.tree().context().getBaseElementType(first->getType())
                              : first->getType()->getPointeeType();
  const bool isLocal = isFence ? editor.text(syntax.arguments[0]) == "CLK_LOCAL_MEM_FENCE"
                               : target.getAddressSpace() == LangAS::opencl_local;
  if (!atomic.isRelaxed() && !atomic.isWithinGroup() && !isLocal) {
    editor.refuse(syntax.callee.first,
                  "the target's atomics cannot order memory between work-groups (acquire, release "
                  "or seq_cst at device scope); "
                  "use memory_order_relaxed or memory_scope_work_group if that is enough");
    editor.blameCapability();
    return;
  }
  for (const Expr* argument : llvm::drop_begin(atomic.call->arguments(), atomic.operands))
    if (argument->HasSideEffects(editor.tree().context()))
      editor.refuse(editor.spanOf(argument).first,
                    "a memory order or scope must have no side effects");
  editor.remove({syntax.arguments[atomic.operands - 1].end, syntax.arguments.back().end});
  editor.warn(syntax.callee.first,
              "supplied '" + editor.text(syntax.callee) + "' on the atomics of OpenCL C 1.1");
  if (isFence) {
    editor.replace(syntax.callee, "mem_fence");
    return;
  }
  const std::string type = spellType(target->castAs<AtomicType>()->getValueType());
  const std::string prefix = type.ends_with("long") || type == "double" ? "atom_" : "atomic_";
  const std::string bits = type == "float" ? "uint" : type == "double" ? "ulong" : type;
  const std::string space = isLocal ? "__local" : "__global";
  editor.addToPreamble("CLMEND_DEFINE_ATOMIC(" + space + ", " + type + ", " + bits + ", " + prefix +
                       ")");
  if (atomic.operation.starts_with("fetch_"))
    editor.addToPreamble("CLMEND_DEFINE_FETCH(" + space + ", " + type + ", " + prefix + ", " +
                         atomic.operation.substr(6) + ")");
  editor.replace(syntax.callee,
                 "clmend_atomic_" + (atomic.operation.starts_with("compare_") ? "compare_exchange"
                                                                              : atomic.operation));
  appendItem(editor, syntax.open, atomic.isRelaxed() ? "false" : "true");
}

} // namespace

void lowerC11Atomics(Editor& editor) {
  std::vector<AtomicCall> calls;
  for (const auto* call : editor.tree().all<CallExpr>())
    if (std::optional<AtomicCall> atomic = describe(editor.tree(), call))
      calls.push_back(*std::move(atomic));
  const bool hasTypes = editor.tree().context().getLangOpts().OpenCLVersion >= 200;
  if (!hasTypes || (editor.dialect() >= 200 && llvm::all_of(calls, [&](const AtomicCall& atomic) {
                      return isNative(editor, atomic);
                    })))
    return;

  for (const AtomicCall& atomic : calls)
    lowerCall(editor, atomic);
  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    const Token& token = editor.token(index);
    if (token.is("atomic_int", "atomic_uint", "atomic_long", "atomic_ulong", "atomic_float",
                 "atomic_double", "atomic_size_t", "atomic_ptrdiff_t", "atomic_intptr_t",
                 "atomic_uintptr_t"))
      editor.replace(Span::at(index), token.text.substr(std::string_view("atomic_").size()));
    else if (token.is("memory_order", "memory_scope") && editor.dialect() < 200)
      editor.replace(Span::at(index), "int");
    else if ((token.text.starts_with("memory_order_") || token.text.starts_with("memory_scope_")) &&
             editor.dialect() < 200)
      editor.replace(Span::at(index), "0"); // The calls no longer look at these.
    else if (token.is("atomic_flag", "ATOMIC_VAR_INIT", "ATOMIC_FLAG_INIT"))
      editor.replace(Span::at(index), token.is("atomic_flag")        ? "int"
                                      : token.is("ATOMIC_FLAG_INIT") ? "0"
                                                                     : "");
  }
  editor.applyUpFront();
  if (!editor.refusals().empty())
    editor.discardEdits();
}

} // namespace clmend
