// A refitted kernel's ids and sizes are those of the host's launch, whatever the driver is given.
#include "edit/functions.h"
#include "edit/names.h"
#include "rewrites/launch/refitted_kernel.h"
#include "rewrites/launch/steps.h"

namespace clmend {
namespace {

using namespace clang;

std::string listOf(const Sides& sides, std::string_view separator = ", ") {
  return llvm::join(llvm::map_range(sides, [](size_t side) { return std::to_string(side); }),
                    separator);
}

/// The member of kernels/launch/ids.cl that stands for the builtin.
std::string idFunction(Editor& editor, const std::string& builtin, std::string_view purpose = "") {
  const Refit& refit = editor.refit();
  const Sides one{1, 1, 1};
  const bool isFolded = editor.terms().isFolded;
  return editor.instantiate("clmend_" + builtin + "_Shape",
                            {{"Shape", std::string(purpose) + listOf(refit.group, "x")},
                             {"Group", listOf(refit.group)},
                             {"Part", listOf(refit.driverGroup)},
                             {"Turns", listOf(isFolded ? refit.slices() : one)},
                             {"Parts", listOf(isFolded ? one : refit.slices())},
                             {"Uneven", refit.isUneven ? "true" : "false"}});
}

/// What would tell of the driver's launch, and has no function in the library.
void refuseOtherAskers(Editor& editor) {
  const Tree& tree = editor.tree();
  for (const auto* node : tree.all<Stmt>()) {
    const auto* call = dyn_cast<CallExpr>(node);
    const auto* assembly = dyn_cast<GCCAsmStmt>(node);
    const StringRef code = assembly ? assembly->getAsmString()->getBytes() : "";
    if (isa<BlockExpr>(node) || code.count("%%") > code.count("%%lane") ||
        (call && builtinName(tree, call) == "get_enqueued_num_sub_groups"))
      editor.refuse(editor.spanOf(node).first,
                    "this would see the launch that the driver is given");
  }
}

} // namespace

void spellDerivedIds(Editor& editor) {
  if (!editor.refit().hasGeometry() || !refittedKernel(editor))
    return;
  const auto isDerived = [](std::string_view name) {
    return name == "get_enqueued_local_size" || name == "get_global_linear_id" ||
           name == "get_local_linear_id";
  };
  // It is not yet known whether work-items are folded, so this member is of a family of its own.
  for (const size_t at : callsOfBuiltins(editor, isDerived))
    if (const std::string& name = editor.token(at).text; name.ends_with("_id"))
      editor.replace(Span::at(at), "clmend_" + name);
    else
      editor.replace(Span::at(at), idFunction(editor, name, "of"));
}

void keepIds(Editor& editor) {
  const FunctionDecl* kernel = editor.refit().hasGeometry() ? refittedKernel(editor) : nullptr;
  if (!kernel)
    return;
  const Tree& tree = editor.tree();
  refuseOtherAskers(editor);
  std::vector<const FunctionDecl*> users;
  for (const auto* call : tree.all<CallExpr>()) {
    const std::string name = builtinName(tree, call);
    const FunctionDecl* user = tree.functionOf(call);
    if (!user || user->getName().starts_with("clmend_drivers_") ||
        !llvm::is_contained<std::string_view>({"get_global_size", "get_global_offset",
                                               "get_global_id", "get_num_groups", "get_group_id",
                                               "get_local_size", "get_local_id"},
                                              name))
      continue;
    const CallSyntax syntax = syntaxOf(editor, call);
    editor.replace(syntax.callee, idFunction(editor, name));
    appendItem(editor, syntax.open, std::string("clmend_launch, ") + turnName);
    users.push_back(user);
  }

  AddedArguments arguments(editor, kernel);
  const std::string given = arguments.add("ulong16", AddedArguments::Kind::Geometry);
  const auto provide = [&](const std::string& type, const std::string& name,
                           const std::string& value) {
    const std::string variable = "const " + type + " " + name;
    arguments.parameters().provide({"the host's launch",
                                    [&](const auto*) { return variable + " = " + value + ";"; },
                                    name, variable, name},
                                   users);
  };
  provide("ulong16", "clmend_launch", given);
  provide("uint", turnName, "0");
  arguments.apply();
  dropRequiredSize(editor, kernel);
}

} // namespace clmend
