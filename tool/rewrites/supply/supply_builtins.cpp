// Builtins of later versions of OpenCL C, and atomics under the name that the target lacks.
#include "rewrites/pipeline.h"
#include "edit/expressions.h"
#include "edit/names.h"

namespace clmend {
namespace {

struct Builtin {
  std::string_view name;
  int since;
  std::string_view replacement;
};

constexpr Builtin builtins[] = {
    {"popcount", 120, "clmend_popcount"},
    {"ctz", 200, "clmend_ctz"},
    {"get_global_linear_id", 200, "clmend_global_linear_id"},
    {"get_local_linear_id", 200, "clmend_local_linear_id"},
    {"get_enqueued_local_size", 200, "get_local_size"}, // Before 2.0 all groups are of one size.
    {"work_group_barrier", 200, "barrier"},
};

/// Returns false if the scope is wider than a barrier's.
bool dropScope(Editor& editor, size_t name) {
  const std::vector<Span> arguments = itemsIn(editor.tokens(), name + 1);
  if (arguments.size() < 2)
    return true;
  if (editor.text(withoutParentheses(editor.tokens(), arguments[1])) != "memory_scope_work_group" &&
      editor.text(withoutParentheses(editor.tokens(), arguments[0])) != "CLK_LOCAL_MEM_FENCE") {
    editor.refuse(arguments[1].first,
                  "the target's barriers order memory only within a work-group");
    editor.blameCapability();
    return false;
  }
  editor.remove({arguments[0].end, arguments[1].end});
  return true;
}

/// atom_add is the extensions' name, and the only one for 64 bits; atomic_add is OpenCL C 1.1's.
void swapAtomicNames(Editor& editor) {
  for (const Problem* problem : problemsOf(editor, clang::diag::err_undeclared_var_use,
                                           clang::diag::err_ovl_no_viable_function_in_call)) {
    const Token& name = editor.token(problem->at);
    const std::string operation = name.text.substr(name.text.find('_') + 1);
    const std::string other = (name.text.starts_with("atom_") ? "atomic_" : "atom_") + operation;
    if (!name.text.starts_with("atom") || name.origin < 0 ||
        !editor.token(problem->at + 1).is("(") || !isBuiltinFunction(other))
      continue;
    // The other name is used only if the call then compiles.
    Tokens tokens = editor.tokens();
    tokens[problem->at].text = other;
    if (llvm::any_of(editor.subject().parseForTarget(tokens)->problems(),
                     [&](const Problem& left) { return left.isError && left.at == problem->at; }))
      continue;
    editor.replace(Span::at(problem->at), other);
    editor.warn(problem->at, "called '" + other + "', the target's name for '" + name.text + "'");
  }
}

} // namespace

void supplyBuiltins(Editor& editor) {
  const auto find = [](std::string_view name) {
    return std::ranges::find(builtins, name, &Builtin::name);
  };
  const auto isMissing = [&](std::string_view name) {
    return find(name) != std::end(builtins) &&
           (editor.isForced() || editor.dialect() < find(name)->since);
  };
  for (const size_t name : callsOfBuiltins(editor, isMissing)) {
    const Builtin& builtin = *find(editor.token(name).text);
    if (builtin.replacement == "barrier" && !dropScope(editor, name))
      continue;
    editor.replace(Span::at(name), builtin.replacement);
    editor.warn(name, "supplied '" + std::string(builtin.name) + "', which is new in OpenCL C " +
                          versionText(builtin.since));
  }
  swapAtomicNames(editor);
}

} // namespace clmend
