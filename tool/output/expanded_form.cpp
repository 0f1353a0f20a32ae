#include "output/expanded_form.h"

#include "support/text.h"

#include <clang/Basic/SourceManager.h>

namespace clmend {

std::string expandedForm(const Tokens& tokens, const clang::SourceManager& sources,
                         std::string_view mainFile) {
  constexpr unsigned longestGap = 8;
  std::string text;
  std::string file(mainFile);
  unsigned line = 0;               // Unknown, until the first #line.
  const Token* previous = nullptr; // On this line.
  const auto endLine = [&] {
    text += '\n';
    ++line;
    previous = nullptr;
  };

  for (const Token& token : tokens) {
    const clang::PresumedLoc place = sources.getPresumedLoc(token.location);
    if (previous && (token.isPragma() || previous->isPragma()))
      endLine();
    const bool isOtherFile = place.getFilename() != file;
    if (line == 0 || isOtherFile || place.getLine() < line || place.getLine() > line + longestGap) {
      if (previous)
        endLine();
      file = place.getFilename();
      line = place.getLine();
      text += "#line " + std::to_string(line) + (isOtherFile ? " " + cLiteral(file) : "") + "\n";
    }
    while (line < place.getLine())
      endLine();

    if (!previous)
      text.append(token.isPragma() ? 0 : place.getColumn() - 1, ' ');
    else if (token.hasSpaceBefore || previous->hasSpaceAfter ||
             wouldJoin(previous->text, token.text))
      text += ' ';
    text += token.text;
    previous = &token;
  }
  return text + '\n';
}

} // namespace clmend
