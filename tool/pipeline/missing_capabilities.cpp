#include "pipeline/missing_capabilities.h"

#include "model/capabilities.h"
#include "edit/declarations.h"
#include "frontend/image_types.h"
#include "edit/names.h"
#include "frontend/types.h"

namespace clmend {
namespace {

using namespace clang;

/// The capability that the token at `index` plainly needs; "" if none.
std::string neededBy(const Editor& editor, size_t index) {
  const Token& token = editor.token(index);
  const Token& next = editor.token(index + 1);
  if (!token.isWord() || isMemberName(editor.tokens(), index))
    return "";
  if (needsDouble(token))
    return std::string(capability::fp64);
  if (contains(token.text, "sub_group") && next.is("(") && isBuiltinFunction(token.text))
    return editor.target().has("cl_intel_subgroups") || editor.target().has("__opencl_c_subgroups")
               ? ""
               : "cl_khr_subgroups";
  if (token.is("atomic_long", "atomic_ulong", "atomic_double"))
    return "cl_khr_int64_base_atomics";
  if (token.is("pipe") && next.isWord())
    return "__opencl_c_pipes";
  if (token.is("enqueue_kernel", "get_default_queue", "enqueue_marker") && next.is("("))
    return "__opencl_c_device_enqueue";
  if (token.is("asm", "__asm", "__asm__") && (next.is("(") || next.isWord()) &&
      editor.token(index - 1).is(";", "{", "}", "else"))
    return std::string(capability::inlineAssembly);
  return "";
}

/// The first token that needs each capability.
std::map<std::string, size_t> firstUses(const Editor& editor) {
  std::map<std::string, size_t> uses;
  const auto note = [&](const std::string& capability, size_t at) {
    size_t& first = uses.try_emplace(capability, at).first->second;
    first = std::min(first, at);
  };
  for (size_t index = 0; index < editor.tokens().size(); ++index)
    note(neededBy(editor, index), index);
  const Tree& tree = editor.tree();
  for (const Problem& problem : tree.problems())
    if (isAboutHalf(problem))
      note(std::string(capability::fp16), problem.at);
  for (const auto* expression : tree.all<Expr>()) {
    const Span span = editor.spanOf(expression);
    const QualType target = expression->getType()->getPointeeType();
    const bool isAtomicsTarget = span.first > 1 && editor.token(span.first - 1).is("(") &&
                                 contains(editor.token(span.first - 2).text, "atom") &&
                                 (isBuiltinFunction(editor.token(span.first - 2).text) ||
                                  editor.token(span.first - 2).origin < 0);
    if (isAtomicsTarget && editor.token(span.end).is(",", ")") && !target.isNull() &&
        spellType(target).ends_with("long"))
      note("cl_khr_int64_base_atomics", span.first - 2);
    const auto* store = dyn_cast<BinaryOperator>(expression);
    if (store && store->isAssignmentOp() && !store->containsErrors() &&
        !spellSpace(store->getLHS()->getType().getAddressSpace()).empty() &&
        tree.context().getTypeSize(store->getType()) < 32 && editor.target().version < 110)
      note("cl_khr_byte_addressable_store", span.first);
  }
  // Lowered images are declared by macros, so only those that were left are seen here.
  for (const auto* parameter : tree.all<ParmVarDecl>())
    if (const auto kind = imageKindOf(parameter->getType());
        kind && !editor.target().supports(*kind) &&
        editor.subject().job.disable.contains(lowerImagesName))
      note(!editor.target().supports({kind->shape, Access::ReadOnly})
               ? "image" + nameOf(kind->shape)
               : std::string(kind->access == Access::ReadWrite ? capability::readWriteImages
                                                               : capability::volumeWrites),
           tree.nameOf(parameter));
  return uses;
}

} // namespace

void refuseMissingCapabilities(Editor& editor) {
  for (const auto& [name, at] : firstUses(editor)) {
    if (name.empty() || editor.target().has(name) ||
        (name == capability::fp64 && editor.demotesDoubles()))
      continue;
    const auto known = std::ranges::find(knownCapabilities(), name, &Capability::name);
    const std::string what = known == knownCapabilities().end()
                                 ? name
                                 : std::string(known->description) + " (" + name + ")";
    editor.refuse(
        at, "this needs " + what + ", which the target does not have" +
                (name == capability::fp64 ? "; --enable demote-fp64 computes it in float" : ""));
  }
}

} // namespace clmend
