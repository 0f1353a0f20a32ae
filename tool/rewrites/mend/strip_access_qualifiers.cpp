// Old compilers let `__global __write_only float *` pass. It never meant anything.
#include "edit/editor.h"
#include "frontend/image_types.h"
#include "rewrites/registry.h"

namespace clmend {
namespace {

using namespace clang;

bool isAccessQualifier(const Token& token) {
  return token.is("read_only", "write_only", "read_write", "__read_only", "__write_only",
                  "__read_write");
}

/// Clang drops a declaration that has a misplaced qualifier, and a cast hides one, so the type is
/// read from the words around it.
bool qualifiesImageOrPipe(const Editor& editor, size_t qualifier, const NameSet& imageAliases) {
  const Span item = itemAround(editor.tokens(), qualifier);
  size_t first = qualifier;
  while (first > item.first && editor.token(first - 1).isWord())
    --first;
  for (size_t index = first; editor.token(index).isWord(); ++index) {
    const Token& word = editor.token(index);
    // The last word is the name being declared, unless it is the only one.
    const bool mayBeType =
        editor.token(index + 1).isWord() || index == first || index == qualifier + 1;
    if (mayBeType && (isImageTypeName(word.text) || imageAliases.contains(word.text) ||
                      (word.is("pipe") && editor.token(index + 1).isWord())))
      return true;
    if (editor.token(index + 1).is("__attribute__"))
      index = matchingBracket(editor.tokens(), index + 2);
  }
  return false;
}

/// `bool read_only = ...` declares a name, which another rewrite renames.
bool isUsedAsName(const Editor& editor, size_t index) {
  const Token& next = editor.token(index + 1);
  return !editor.token(index).text.starts_with("__") && !next.isWord() && !next.is("*", "(");
}

} // namespace

void stripAccessQualifiers(Editor& editor) {
  if (llvm::none_of(editor.tokens(), isAccessQualifier))
    return;
  NameSet imageAliases;
  for (const auto* alias : editor.tree().all<TypedefNameDecl>())
    if (alias->getUnderlyingType()->isImageType() || alias->getUnderlyingType()->isPipeType())
      imageAliases.insert(alias->getNameAsString());

  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    if (!isAccessQualifier(editor.token(index)) || isUsedAsName(editor, index) ||
        qualifiesImageOrPipe(editor, index, imageAliases))
      continue;
    editor.remove(Span::at(index));
    editor.warn(index, "removed '" + editor.token(index).text +
                           "', which only an image or a pipe may have");
  }
}

} // namespace clmend
