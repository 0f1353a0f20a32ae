#include "model/build_options.h"

#include "model/profile.h"
#include "model/vendor_options.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr std::string_view blanks = " \t\r\n\v\f";

struct Word {
  std::string value;
  std::string spelling;
};

bool isBlank(char letter) { return blanks.find(letter) != std::string_view::npos; }

/// Takes one word off the front of `text`. Single quotes stay unless they hold words together, for
/// they also make character constants.
Word takeWord(std::string_view& text) {
  Word word;
  bool isQuoted = false;
  size_t at = 0;
  size_t closer = std::string_view::npos; // Of a character constant; it opens nothing.
  for (; at < text.size() && (isQuoted || !isBlank(text[at])); ++at) {
    const char following = at + 1 < text.size() ? text[at + 1] : '\0';
    if (text[at] == '\'' && !isQuoted && at != closer) {
      closer = text.find('\'', at + 1);
      const bool holdsWords = closer != std::string_view::npos && closer > at + 3 &&
                              std::ranges::any_of(text.substr(at, closer - at), isBlank);
      word.value += holdsWords ? text.substr(at + 1, closer - at - 1) : "'";
      at = holdsWords ? closer : at;
    } else if (text[at] == '"')
      isQuoted = !isQuoted;
    else if (text[at] == '\\' && (following == '"' || (!isQuoted && following == ' ')))
      word.value += text[++at];
    else
      word.value += text[at];
  }
  word.spelling = text.substr(0, at);
  text.remove_prefix(at);
  return word;
}

/// What takeWord reads back as `word`.
std::string spellingOf(const std::string& word) {
  std::string spelling;
  for (const char letter : word)
    spelling += letter == '"' ? std::string("\\\"") : std::string(1, letter);
  if (std::ranges::none_of(word, isBlank) && std::ranges::count(word, '\'') % 2 == 0)
    return spelling;
  return '"' + spelling.insert(spelling.find_last_not_of('\\') + 1, "\"");
}

/// A backslash would escape a space, but not a tab.
std::string joinWords(const std::vector<std::string>& spellings) {
  std::string text;
  for (const std::string& spelling : spellings)
    text += (text.empty() ? "" : text.ends_with('\\') ? "\t" : " ") + spelling;
  return text;
}

} // namespace

std::string BuildOptions::Option::definition() const {
  const size_t equals = value.find('=');
  if (equals == std::string::npos)
    return value + " 1";
  return value.substr(0, equals) + " " + value.substr(equals + 1);
}

BuildOptions BuildOptions::parse(std::string_view text) {
  BuildOptions parsed;
  bool awaitsOperand = false;
  for (size_t start = 0; (start = text.find_first_not_of(blanks)) != std::string_view::npos;) {
    text.remove_prefix(start);
    const Word word = takeWord(text);
    const std::string flag = word.value.substr(0, 2);
    if (awaitsOperand) {
      parsed.options.back().value = word.value;
      parsed.options.back().spelling += " " + word.spelling;
      awaitsOperand = false;
    } else if (flag == "-D" || flag == "-U" || flag == "-I") {
      parsed.options.push_back({flag, word.value.substr(2), word.spelling});
      awaitsOperand = word.value == flag;
    } else {
      // A vendor's option may have its value after a space.
      const bool isValue = !parsed.options.empty() &&
                           isVendorOption(parsed.options.back().flag + "=") &&
                           !word.value.starts_with('-');
      if (isValue)
        parsed.options.back() = {parsed.options.back().flag + "=" + word.value, "",
                                 parsed.options.back().spelling + " " + word.spelling};
      else
        parsed.options.push_back({word.value, "", word.spelling});
    }
  }
  return parsed;
}

BuildOptions BuildOptions::fromWords(const std::vector<std::string>& words) {
  std::vector<std::string> spellings;
  std::ranges::transform(words, std::back_inserter(spellings), spellingOf);
  return parse(joinWords(spellings));
}

bool BuildOptions::has(std::string_view flag) const {
  return std::ranges::count(options, flag, &Option::flag) > 0;
}

std::optional<int> BuildOptions::dialect() const {
  std::optional<int> version;
  for (const Option& option : options)
    if (option.flag.starts_with("-cl-std=")) {
      const int named = contains(option.flag, "++") ? 0 : parseVersion(option.flag);
      version = std::set{100, 110, 120, 200, 300}.contains(named) ? named : 0;
    }
  return version;
}

std::string BuildOptions::text() const {
  std::vector<std::string> spellings;
  std::ranges::transform(options, std::back_inserter(spellings), &Option::spelling);
  return joinWords(spellings);
}

} // namespace clmend
