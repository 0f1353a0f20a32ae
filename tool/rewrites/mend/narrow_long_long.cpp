// OpenCL C reserves `long long` for 128 bits, and compilers that take it disagree on its width.
// Authors mean 64, but that changes results where it was 128, so it must be asked for.
#include "edit/editor.h"
#include "rewrites/registry.h"

namespace clmend {

void narrowLongLong(Editor& editor) {
  for (size_t index = 0; index < editor.tokens().size(); ++index) {
    const Token& token = editor.token(index);
    size_t next = index + 1;
    while (token.is("long") &&
           editor.token(next).is("unsigned", "signed", "int", "const", "volatile"))
      ++next;
    const bool isType = token.is("long") && editor.token(next).is("long");
    const size_t suffix = llvm::isDigit(token.text[0])
                              ? std::min(token.text.find("ll"), token.text.find("LL"))
                              : std::string::npos;
    if (!isType && suffix == std::string::npos)
      continue;
    if (!editor.isForced()) {
      editor.warn(index, "'long long' has 128 bits on some devices and crashes others; --enable "
                         "narrow-long-long makes it 64");
      continue;
    }
    editor.replace(Span::at(index), isType ? "" : std::string(token.text).erase(suffix, 1));
    editor.warn(index, "narrowed 'long long' to 'long'");
  }
}

} // namespace clmend
