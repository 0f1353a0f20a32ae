#include "rewrites/supply/numbers/printing.h"

#include "rewrites/supply/numbers/arithmetic.h"

#include <regex>

namespace clmend {
namespace {

using namespace clang;

/// `%v4hf` is for halves and `%v4lf` for doubles; floats take `%v4hlf`.
void describeVectorsAsFloats(Editor& editor, const NumberFormat& format, const CallExpr* call) {
  const Span span = editor.spanOf(call->getArg(0));
  const auto* text = dyn_cast<StringLiteral>(call->getArg(0)->IgnoreParenImpCasts());
  if (!text) {
    editor.refuse(span.first, "to print a vector of emulated " + format.name +
                                  ", the format must be a literal");
    return;
  }
  const std::string length = format.kind == BuiltinType::Half ? "h" : "l";
  // Only the start of a conversion has an even number of % before it.
  const std::regex conversion("(^|[^%])((%%)*%[-+ #.0-9]*v[0-9]+)" + length + "(?=[aAeEfFgG])");
  editor.replace(span, cLiteral(std::regex_replace(text->getString().str(), conversion, "$1$2hl")));
}

} // namespace

const Expr* unpromoted(const Expr* argument) {
  const auto* promotion = dyn_cast<ImplicitCastExpr>(argument);
  return promotion && promotion->getCastKind() == CK_FloatingCast ? promotion->getSubExpr()
                                                                  : argument;
}

std::vector<std::string> fitPrintf(Editor& editor, const NumberFormat& format,
                                   const CallExpr* call) {
  const ASTContext& context = editor.tree().context();
  const bool isDouble = format.kind == BuiltinType::Double;
  std::vector<std::string> functions;
  bool narrowsVector = false;
  for (const Expr* argument : call->arguments()) {
    const QualType type = unpromoted(argument)->getType();
    std::string& function = functions.emplace_back();
    if (!format.is(type))
      continue;
    if (isDouble && editor.provisionOf(feature::fp64).isNative) {
      function = "as_" + spellType(type);
    } else if (isDouble && editor.needsRemedy(quirk::untypedPrintf)) {
      editor.addToPreamble("#pragma clang diagnostic ignored \"-Wformat\"");
    } else {
      const bool isVector = lanesOf(type) > 1;
      function = conversionBetween(
          format, type,
          isVector ? context.getExtVectorType(context.FloatTy, lanesOf(type)) : context.FloatTy);
      narrowsVector |= isVector;
      if (isDouble)
        editor.warn(
            editor.spanOf(argument).first,
            "this is printed as the nearest float, since the target's printf takes no double");
    }
  }
  if (narrowsVector)
    describeVectorsAsFloats(editor, format, call);
  return functions;
}

} // namespace clmend
