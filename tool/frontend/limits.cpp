#include "frontend/limits.h"

#include <algorithm>
#include <clang/Basic/CharInfo.h>

namespace clmend::limits {
namespace {

/// A few control characters are strays, and so is a run of NULs that a host counted in.
bool isBinary(std::string_view text) {
  const size_t last = text.find_last_not_of('\0');
  const std::string_view content = last == std::string_view::npos ? text : text.substr(0, last + 1);
  const size_t controls = std::ranges::count_if(
      content, [](unsigned char byte) { return byte < ' ' && !clang::isWhitespace(byte); });
  return controls > 32 && controls > content.size() / 16;
}

bool mayAddLevel(const Token& token) {
  return token.isWord() ? token.is("if", "for", "while", "do", "switch", "case", "sizeof")
                        : clang::isPunctuation(token.text[0]) && token.text.size() <= 3;
}

/// After `=`, `(int[])`, `enum` or `enum name`.
bool startsList(const Tokens& tokens, size_t brace) {
  return brace >= 2 && (tokens[brace - 1].is("=", "enum") || tokens[brace - 2].is("]", "enum"));
}

} // namespace

std::string faultOfText(std::string_view text) {
  if (text.size() > fileBytes)
    return "the file is larger than " + std::to_string(fileBytes >> 20) + " MiB";
  return isBinary(text) ? "the file holds binary data, not OpenCL C" : "";
}

/// Every operator of an unfinished statement counts, for `a + b + c` nests as `!!a` does.
std::optional<size_t> firstTooDeep(const Tokens& tokens) {
  struct Bracket {
    size_t depthInside;
    /// Its commas are no operators.
    bool isList;
  };
  std::vector<Bracket> open = {{0, true}};
  size_t depth = 0;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    const bool continues = index + 1 < tokens.size() && tokens[index + 1].is("else");
    if (token.is("(", "[", "{")) {
      const bool isNestedList = open.size() > 1 && open.back().isList;
      open.push_back({++depth, token.is("{") && (isNestedList || startsList(tokens, index))});
    } else if (token.is(")", "]", "}") && open.size() > 1) {
      depth = open.back().depthInside;
      open.pop_back();
    } else if (mayAddLevel(token)) {
      ++depth;
    }
    if (depth > nesting)
      return index;
    if ((token.is(";", "}") && !continues) || (token.is(",") && open.back().isList))
      depth = open.back().depthInside;
  }
  return std::nullopt;
}

} // namespace clmend::limits
