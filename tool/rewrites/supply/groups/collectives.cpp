#include "rewrites/supply/groups/collectives.h"

#include "analysis/builtins.h"
#include "edit/functions.h"
#include "frontend/types.h"
#include "rewrites/supply/groups/sub_groups.h"
#include "rewrites/supply/numbers/emulation.h"

namespace clmend {

using namespace clang;

namespace {

std::string identityOf(const std::string& operation, QualType type) {
  if (operation != "min" && operation != "max")
    return operation == "mul" ? "1" : operation == "and" ? "-1" : "0";
  if (type->isFloatingType())
    return operation == "min" ? "INFINITY" : "-INFINITY";
  const std::string limit = StringRef(spellType(type)).upper();
  const std::string stem = type->isSpecificBuiltinType(BuiltinType::Short)    ? "SHRT"
                           : type->isSpecificBuiltinType(BuiltinType::UShort) ? "USHRT"
                                                                              : limit;
  return operation == "min" ? stem + "_MAX" : type->isUnsignedIntegerType() ? "0" : stem + "_MIN";
}

} // namespace

std::string scratchName(const Editor& editor) {
  return NameMaker(editor.subject().source.tokens).make("clmend_scratch");
}

void provideScratch(const Editor& editor, ImplicitParameters& parameters,
                    const std::vector<const FunctionDecl*>& users) {
  const std::optional<SubGroups> subGroups = SubGroups::of(editor);
  const std::string slots = subGroups && subGroups->slotsForAll() > 256
                                ? std::to_string(subGroups->slotsForAll())
                                : "CLMEND_SCRATCH_SLOTS";
  const std::string name = scratchName(editor);
  parameters.provide(
      {"local memory for the work-group functions",
       [&](const FunctionDecl*) { return "__local ulong " + name + "[" + slots + "];"; }, name,
       "__local ulong* " + name, name},
      users);
}

llvm::DenseSet<const DeclContext*> gatheredFunctions(const Tree& tree) {
  llvm::DenseSet<const DeclContext*> functions;
  for (const auto* variable : tree.all<VarDecl>())
    if (variable->getName() == waitName)
      functions.insert(variable->getDeclContext());
  return functions;
}

std::optional<Fold> Fold::named(std::string_view name) {
  const std::string operation(name.substr(name.rfind('_') + 1));
  if (!llvm::is_contained<std::string_view>({"add", "mul", "min", "max", "and", "or", "xor"},
                                            operation))
    return std::nullopt;
  if (contains(name, "scan_"))
    return Fold{operation, contains(name, "_inclusive") ? "CLMEND_INCLUSIVE" : "CLMEND_EXCLUSIVE"};
  return contains(name, "reduce_") ? std::optional(Fold{operation, "CLMEND_TOTAL"}) : std::nullopt;
}

Placeholders Fold::placeholders(QualType type) const {
  type = elementOf(type);
  const std::string value = spellType(type);
  return {{"Operation", operation},
          {"Value", value},
          {"Identity", identityOf(operation, type)},
          {"Wrapping", type->isFloatingType()    ? value
                       : value.ends_with("long") ? "ulong"
                                                 : "uint"}};
}

bool isSuppliedGroupFunction(const Editor& editor, const CallExpr* call) {
  const Builtin* builtin = builtinOfCall(editor.tree(), call);
  // The driver's own cannot add or compare an emulated number.
  return builtin && builtin->feature == feature::workGroupFunctions &&
         (editor.provisionOf(builtin->feature).supplier || isEmulated(editor, call->getType()));
}

} // namespace clmend
