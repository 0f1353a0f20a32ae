// The library has each builtin that computes as one scalar function. This adds the forms for
// vectors and address spaces that a program calls.
#include "edit/functions.h"
#include "rewrites/supply/numbers/lanewise.h"
#include "rewrites/supply/numbers/steps.h"

#include <llvm/Support/Regex.h>

namespace clmend {
namespace {

using namespace clang;

/// Whether the integers' overload does the same to the bits, or computeOnBits sees to the call.
bool needsNoRouting(const std::string& builtin) {
  static const llvm::Regex names(
      "^(select|bitselect|shuffle2?|v(load|store).*|async_.*|prefetch|convert_.*|printf"
      "|.*group_(broadcast|non_uniform_broadcast|shuffle|rotate|clustered_rotate).*"
      "|atomic_(init|load|store|exchange|compare_exchange).*|to_(global|local|private)"
      "|(__)?(read|write)_pipe.*|__builtin_(huge_val|inf|nan|prefetch))$");
  return names.match(builtin);
}

bool takesWholeVectors(std::string_view builtin) {
  return llvm::is_contained<std::string_view>({"dot", "cross", "length", "distance", "normalize"},
                                              builtin);
}

std::string parameterTypeFor(const ASTContext& context, const Expr* argument) {
  if (!argument->getType()->isPointerType())
    return spellType(argument->getType());
  const std::string space = spellSpace(spacePointedToBy(context, argument));
  return (space.empty() ? "" : space + " ") + spellType(argument->getType()->getPointeeType()) +
         "*";
}

std::string libraryFormOf(const ASTContext& context, const CallExpr* call,
                          const std::string& builtin, const std::string& scalar) {
  Lanewise form{scalar,
                spellType(call->getType()),
                {},
                [&](const Lanewise::Operands& lanes) { return callText(scalar, lanes); },
                builtin.starts_with("is") || builtin == "signbit"};
  for (const Expr* argument : call->arguments()) {
    form.parameters.push_back(parameterTypeFor(context, argument));
    form.name += "_" + join(split(form.parameters.back(), "_ *"), "_");
  }
  const bool isScalar = lanesOf(call->getType()) == 1 && !form.parameters.back().starts_with("__");
  return isScalar || takesWholeVectors(builtin) ? scalar : form.define();
}

/// Images convert from float anyway, and any half is a float.
void accessImageAsFloat(Editor& editor, const CallExpr* call, std::string builtin) {
  const CallSyntax syntax = syntaxOf(editor, call);
  builtin.back() = 'f';
  editor.replace(syntax.callee, builtin);
  if (builtin.starts_with("read"))
    editor.wrap(editor.spanOf(call), "convert_half4(", ")");
  else
    editor.wrap(editor.spanOf(call->getArg(call->getNumArgs() - 1)), "convert_float4((half4)(",
                "))");
}

} // namespace

void routeBuiltins(Editor& editor, const NumberFormat& format) {
  for (const auto* call : editor.tree().all<CallExpr>()) {
    const std::string written = builtinName(editor.tree(), call);
    const auto hasFormat = [&](const Expr* value) { return format.isWithin(value->getType()); };
    if (written.empty() || needsNoRouting(written) ||
        (!hasFormat(call) && llvm::none_of(call->arguments(), hasFormat)))
      continue;
    StringRef builtin = written;
    builtin.consume_front("__builtin_");
    const std::string scalar = format.builtins + builtin.str();
    const Span callee = editor.spanOf(call->getCallee());
    if (builtin.ends_with("_imageh"))
      accessImageAsFloat(editor, call, written);
    else if (findInLibrary(scalar))
      editor.replace(callee, libraryFormOf(editor.tree().context(), call, builtin.str(), scalar));
    else
      editor.refuse(callee.first, "'" + written + "' has no form for an emulated " + format.name);
  }
}

} // namespace clmend
