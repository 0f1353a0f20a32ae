// Gives a target `half` or `double`, as the integer that has the number's bits. While the program
// still has its own types, updates are spelled out and builtins become library code, which may have
// more of both. What remains are plain operators and conversions, and one last step takes those to
// the library's arithmetic on bits.
#include "analysis/uses.h"
#include "rewrites/registry.h"
#include "rewrites/supply/numbers/emulation.h"
#include "rewrites/supply/numbers/steps.h"

namespace clmend {
namespace {

/// The library's code comes first among the tokens, but a use of the user's own says more.
std::optional<Use> firstOwnUse(const Editor& editor, std::string_view feature) {
  std::vector<Use> uses = usesIn(editor.tree(), editor.tokens());
  std::ranges::rotate(uses, std::ranges::find_if(uses, [&](const Use& use) {
                        return !editor.token(use.at).isInLibrary;
                      }));
  return firstUseOf(feature, uses);
}

/// Takes the next step. Returns false if the program needs none.
bool emulate(Editor& editor, const NumberFormat& format, std::string warning) {
  if (!editor.supplies(format.feature))
    return false;
  const std::optional<Use> first = firstOwnUse(editor, format.feature);
  if (!first)
    return false;
  resolveTypeChoices(editor, format);
  spellOutUpdates(editor, format);
  routeBuiltins(editor, format);
  if (editor.edits().empty()) {
    editor.warn(editor.token(first->at).location, std::move(warning));
    // Any other branch or type would read the bits as a number.
    editor.freezeAll();
    separateOverloads(editor, format);
    computeOnBits(editor, format);
    respellTypes(editor, format);
  } else {
    editor.runAgain();
  }
  if (!editor.refusals().empty())
    editor.discardEdits();
  return true;
}

} // namespace

void emulateFp16(Editor& editor) {
  // The user's own file is right as it is for a target that lists the type.
  if (editor.subject().isInPlace && editor.provisionOf(feature::fp16).isNative &&
      editor.isOnlyFor(quirk::brokenHalves))
    return;
  emulate(editor, binary16, "this and all other half arithmetic is emulated");
}

void emulateFp64(Editor& editor) {
  // A driver without doubles may build them all the same, as floats. That is right for a
  // program that only names a limit.
  if (emulate(
          editor, binary64,
          "this and all other double arithmetic is emulated exactly, at tens of instructions "
          "for each operation; if float's precision is enough, --enable demote-fp64 is faster") &&
      editor.emulatesDoubles())
    editor.applyUpFront();
}

bool isEmulated(const Editor& editor, std::string_view feature) {
  if (feature == feature::fp64)
    return editor.emulatesDoubles();
  return feature == feature::fp16 && editor.provisionOf(feature).supplier &&
         firstUseOf(feature, usesIn(editor.tree(), editor.tokens()));
}

bool isEmulated(const Editor& editor, clang::QualType type) {
  return (binary64.is(type) && editor.emulatesDoubles()) ||
         (binary16.is(type) && editor.provisionOf(feature::fp16).supplier);
}

} // namespace clmend
