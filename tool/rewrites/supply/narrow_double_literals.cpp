// A device without double precision takes `0.5` as a float, with a warning. Saying so makes the
// kernel build under -Werror, and compute the same everywhere.
#include "analysis/uses.h"
#include "edit/expressions.h"
#include "frontend/types.h"
#include "rewrites/registry.h"
#include "rewrites/supply/numbers/emulation.h"

namespace clmend {
namespace {

bool isBeyondFloat(const Token& literal) {
  llvm::APFloat value(llvm::APFloat::IEEEdouble());
  return llvm::expectedToOptional(
             value.convertFromString(literal.text, llvm::APFloat::rmNearestTiesToEven)) &&
         !isInRange(value, llvm::APFloat::IEEEsingle());
}

/// The user's own files also meet devices with doubles, and other output a branch with doubles.
bool mayMeetDoubles(const Editor& editor) {
  const Preprocessed& source = editor.subject().source;
  return editor.subject().isInPlace ||
         llvm::any_of(source.macros.skipped, [&](clang::SourceRange branch) {
           return llvm::any_of(source.tokensOf(branch), spellsDouble);
         });
}

} // namespace

void narrowDoubleLiterals(Editor& editor) {
  // OpenCL C 1.1 has no doubles until they are enabled, whatever the device has.
  const auto asksForDoubles = [&](size_t index) {
    const std::string extension = pragmaExtension(editor.token(index));
    return extension.ends_with("fp64") || extension == "all" ||
           needsDouble(editor.tree(), editor.tokens(), index);
  };
  const bool neverEnables =
      editor.dialect() < 120 && llvm::none_of(llvm::seq(editor.tokens().size()), asksForDoubles);
  const bool isAskedFor = editor.isForced() || editor.demotesDoubles() ||
                          (editor.emulatesDoubles() && editor.subject().environment.options.has(
                                                           "-cl-single-precision-constant"));
  if (!isAskedFor && (editor.emulatesDoubles() || (!editor.lacks(feature::fp64) && !neverEnables)))
    return;
  const bool mustKeepValues = editor.isAheadOfTime() && !isAskedFor;
  // Output with emulated halves is right for one configuration only.
  if (mustKeepValues && mayMeetDoubles(editor) && !isEmulated(editor, feature::fp16))
    return;
  std::optional<size_t> first;
  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    const Token& token = editor.token(index);
    const bool isConstant =
        token.is("M_E", "M_LOG2E", "M_LOG10E", "M_LN2", "M_LN10", "M_PI", "M_PI_2", "M_PI_4",
                 "M_1_PI", "M_2_PI", "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2");
    if ((!isConstant && (!isFloatingLiteral(token) || llvm::isAlpha(token.text.back()))) ||
        (token.isInLibrary && editor.emulatesDoubles()))
      continue;
    if (mustKeepValues && !isConstant && isBeyondFloat(token)) {
      editor.discardEdits();
      return;
    }
    editor.replace(Span::at(index), token.text + (isConstant ? "_F" : "f"));
    first = first.value_or(index);
  }
  if (!first)
    return;
  // A macro that gives `float` could give `double`.
  for (size_t index = 0; index < editor.tokens().size(); ++index)
    if (const Token& token = editor.token(index);
        token.location.isMacroID() && !token.isInLibrary && scalarNameOf(token.text) == "float")
      editor.dependOnTypeAt(index);
  editor.warn(
      *first,
      "made this and any other double literals float, as a device without double precision does");
}

} // namespace clmend
