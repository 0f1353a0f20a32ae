// Some compilers know C's own names, or let a function be used before it is declared.
#include "edit/expressions.h"
#include "edit/functions.h"
#include "edit/names.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

/// Names from <stdint.h>, and what declares each.
const std::map<std::string, std::string, std::less<>>& integerNames() {
  static const auto names = [] {
    std::map<std::string, std::string, std::less<>> all;
    for (const auto& [bits, type, limit] : {std::array<std::string, 3>{"8", "char", "CHAR"},
                                            {"16", "short", "SHRT"},
                                            {"32", "int", "INT"},
                                            {"64", "long", "LONG"}}) {
      all["int" + bits + "_t"] = "typedef " + type + " int" + bits + "_t;";
      all["uint" + bits + "_t"] = "typedef u" + type + " uint" + bits + "_t;";
      for (const std::string sign : {"", "U"})
        all[sign + "INT" + bits + "_C"] = "#define " + sign + "INT" + bits + "_C(value) value" +
                                          (bits == "64"                    ? "##" + sign + "L"
                                           : bits == "32" && !sign.empty() ? "##U"
                                                                           : "");
      for (const auto& [sign, end] :
           {std::array<std::string, 2>{"", "_MIN"}, {"", "_MAX"}, {"U", "_MAX"}})
        all[sign + "INT" + bits + end] =
            "#define " + sign + "INT" + bits + end + " " + sign + limit + end;
    }
    return all;
  }();
  return names;
}

/// The builtin behind a function of <math.h> such as fmaxf; "" if there is none.
std::string singlePrecisionStem(std::string_view name) {
  static const std::vector<std::string> stems =
      split("acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi erf erfc exp "
            "exp10 exp2 expm1 fabs "
            "fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma log log10 log1p log2 "
            "logb modf nextafter pow "
            "remainder remquo rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc",
            " ");
  const std::string stem(name.substr(0, name.size() - 1));
  return name.ends_with('f') && llvm::is_contained(stems, stem) ? stem : "";
}

void callBuiltinInFloat(Editor& editor, size_t name) {
  const std::string stem = singlePrecisionStem(editor.token(name).text);
  std::vector<Span> arguments = itemsIn(editor.tokens(), name + 1);
  if (!arguments.empty() &&
      llvm::is_contained<std::string_view>({"frexp", "ldexp", "modf", "remquo"}, stem))
    arguments.pop_back(); // That one is no float.
  editor.replace(Span::at(name), stem);
  for (const Span argument : arguments)
    isPrimary(editor.tokens(), argument) ? editor.insertBefore(argument, "(float)")
                                         : editor.wrap(argument, "(float)(", ")");
  editor.warn(name, "replaced '" + editor.token(name).text + "', which is C's, with '" + stem +
                        "' on floats");
}

void declareEarlier(Editor& editor, size_t use, const FunctionDecl* function) {
  const auto functions = editor.tree().all<FunctionDecl>();
  const auto user = llvm::find_if(functions, [&](const FunctionDecl* other) {
    return editor.spanOf(other).covers(Span::at(use));
  });
  if (user == functions.end())
    return;
  const Span whole = wholeFunction(editor, function);
  Tokens prototype = editor.copy(
      {whole.first, matchingBracket(editor.tokens(), parametersOpen(editor, function)) + 1});
  for (Token& token : prototype)
    token.location = {}; // It belongs on the line where it is put.
  llvm::append_range(prototype, tokenise("; "));
  editor.insertBefore(wholeFunction(editor, *user), std::move(prototype));
  editor.warn(use, "declared '" + function->getNameAsString() + "' ahead of this use");
}

} // namespace

void declareMissingNames(Editor& editor) {
  const auto null =
      llvm::find_if(editor.tokens(), [](const Token& token) { return token.is("NULL"); });
  if (null != editor.tokens().end() && editor.dialect() < 200 && !editor.isClangDriver() &&
      llvm::none_of(
          editor.subject().source.macros.conditionals,
          [](const auto& conditional) { return conditional.definedNames.contains("NULL"); }) &&
      editor.addToPreamble("#ifndef NULL\n#define NULL 0\n#endif"))
    editor.warn(null->location, "defined NULL, which OpenCL C has only from 2.0");
  if (editor.tree().errorCount() == 0)
    return;

  // Clang skips to the end of a statement after an unknown name, so the tokens are searched.
  std::map<std::string, const NamedDecl*, std::less<>> declared;
  for (const auto* declaration : editor.tree().all<NamedDecl>())
    if (isa<FunctionDecl, TypedefNameDecl, EnumConstantDecl>(declaration) ||
        (isa<VarDecl>(declaration) && cast<VarDecl>(declaration)->isFileVarDecl()))
      declared.emplace(declaration->getNameAsString(), declaration);
  NameSet declaredEarlier;
  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    const std::string& word = editor.token(index).text;
    const auto own = declared.find(word);
    const bool isCall = editor.token(index + 1).is("(");
    if (own != declared.end()) {
      const auto* function = dyn_cast<FunctionDecl>(own->second);
      if (function && isCall && index < editor.tree().nameOf(function) &&
          !isBuiltinFunction(word) && declaredEarlier.insert(word).second)
        declareEarlier(editor, index, function);
    } else if (const auto name = integerNames().find(word); name != integerNames().end()) {
      if (editor.addToPreamble(name->second))
        editor.warn(index, "declared '" + word + "', which is C's");
    } else if (isCall && !singlePrecisionStem(word).empty()) {
      callBuiltinInFloat(editor, index);
    }
  }

  for (const Problem* problem : problemsOf(editor, diag::err_undeclared_var_use))
    if (const std::string& word = editor.token(problem->at).text;
        editor.token(problem->at + 1).is("(") && !isBuiltinFunction(word))
      editor.refuse(problem->at, "call to the unknown function '" + word +
                                     "'; define it, or include the file that does");
}

} // namespace clmend
