#include "edit/library.h"

#include "frontend/types.h"

#include <algorithm>
#include <utility>

namespace clmend {
namespace {

constexpr std::string_view marker = "//:";

struct Piece {
  std::vector<std::string> names;
  std::string code;
};

bool isLibraryName(std::string_view word) {
  return word.starts_with("clmend_") || word.starts_with("CLMEND_");
}

/// Puts an underscore after the name of every parameter and variable. A host's -Dsize=4 would
/// otherwise reach into the library.
void protectLocalNames(std::string& code) {
  const Tokens tokens = tokenise(code);
  NameSet locals;
  for (size_t index = 2; index + 1 < tokens.size(); ++index) {
    const Token& type = tokens[index - (tokens[index - 1].is("*") ? 2 : 1)];
    const bool isType = !scalarNameOf(type.text).empty() ||
                        type.is("bool", "size_t", "void", "type", "bits", "ints", "floats");
    const Token& name = tokens[index];
    if (isType && name.isWord() && !isLibraryName(name.text) && !name.is("whole") &&
        tokens[index + 1].is(",", ";", ")", "="))
      locals.insert(name.text);
  }
  std::string renamed;
  for (size_t at = 0, end = 0; at < code.size(); at = end) {
    end = std::max(
        at + 1,
        std::min(code.size(),
                 code.find_first_not_of(
                     "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789", at)));
    const std::string_view word = std::string_view(code).substr(at, end - at);
    const bool isPartOfOther =
        (at > 0 && code[at - 1] == '.') || code.compare(at, 7, "image##") == 0;
    renamed.append(word).append(locals.contains(word) && !isPartOfOther ? "_" : "");
  }
  code = std::move(renamed);
}

/// The library without its comments and with the continuation of macros unpadded.
std::vector<Piece> readPieces() {
  std::vector<Piece> pieces;
  for (const EmbeddedFile& file : libraryFiles())
    for (std::string& line : split(file.text, "\n")) {
      if (line.starts_with(marker)) {
        if (pieces.empty() || !pieces.back().code.empty())
          pieces.emplace_back();
        std::ranges::move(split(line.substr(marker.size()), " "),
                          std::back_inserter(pieces.back().names));
      } else if (line.compare(line.find_first_not_of(' '), 2, "//") != 0) {
        if (line.ends_with('\\'))
          line.replace(line.find_last_not_of(" \\") + 1, std::string::npos, " \\");
        pieces.back().code += line + "\n";
      }
    }
  return pieces;
}

void addMentions(const Tokens& tokens, NameSet& names) {
  for (const Token& token : tokens)
    if (isLibraryName(token.text))
      names.insert(token.text);
}

} // namespace

std::string preludeOf(const Draft& draft, bool mayMeetMacros) {
  static const std::vector<Piece> pieces = readPieces();
  const std::string preamble = draft.preamble.empty() ? "" : join(draft.preamble, "\n") + "\n";
  NameSet wanted = draft.required;
  Tokens added;
  std::ranges::copy_if(draft.tokens, std::back_inserter(added), [](const Token& token) {
    return token.origin < 0 && isLibraryName(token.text);
  });
  addMentions(added, wanted);
  addMentions(tokenise(preamble), wanted);

  std::vector<bool> isChosen(pieces.size());
  for (bool hasGrown = true; std::exchange(hasGrown, false);)
    for (size_t index = pieces.size(); index-- > 0;)
      if (!isChosen[index] && std::ranges::any_of(pieces[index].names, [&](const auto& name) {
            return wanted.contains(name);
          })) {
        isChosen[index] = hasGrown = true;
        addMentions(tokenise(pieces[index].code), wanted);
      }

  // Hosts concatenate sources, so each piece has an include guard.
  std::string prelude;
  for (size_t index = 0; index < pieces.size(); ++index)
    if (isChosen[index]) {
      const std::string guard = "CLMEND_HAS_" + pieces[index].names[0];
      prelude.append("#ifndef ")
          .append(guard)
          .append("\n#define ")
          .append(guard)
          .append("\n")
          .append(pieces[index].code)
          .append("#endif\n");
    }
  if (mayMeetMacros)
    protectLocalNames(prelude);
  return prelude + preamble;
}

} // namespace clmend
