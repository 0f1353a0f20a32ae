#include "output/lines.h"

#include "support/text.h"

#include <algorithm>
#include <tuple>

namespace clmend {
namespace {

using Lines = std::vector<std::string>;

/// Each keeps its line break.
Lines linesOf(const std::string& text) {
  Lines lines;
  for (size_t at = 0; at < text.size(); at += lines.back().size())
    lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) - at + 1));
  return lines;
}

struct DiffLine {
  /// ' ', '-' or '+'.
  char mark;
  std::string text;
};

/// Edits are sparse, so after each the nearest pair of equal lines is as good as the best one.
std::vector<DiffLine> difference(const Lines& before, const Lines& after) {
  std::vector<DiffLine> lines;
  size_t from = 0;
  size_t to = 0;
  const auto agree = [&](size_t left, size_t right) {
    return left < before.size() && right < after.size()
               ? before[left] == after[right]
               : left == before.size() && right == after.size();
  };
  while (from < before.size() || to < after.size()) {
    size_t removed = 0;
    size_t added = 0;
    while (!agree(from + removed, to + added))
      std::tie(removed, added) =
          added == 0 ? std::pair(size_t{0}, removed + 1) : std::pair(removed + 1, added - 1);
    for (; removed > 0; --removed)
      lines.push_back({'-', before[from++]});
    for (; added > 0; --added)
      lines.push_back({'+', after[to++]});
    if (from < before.size()) {
      lines.push_back({' ', before[from++]});
      ++to;
    }
  }
  return lines;
}

std::string printLine(const DiffLine& line, bool useColour) {
  const bool isEnded = line.text.ends_with('\n');
  std::string text = line.mark + line.text.substr(0, line.text.size() - (isEnded ? 1 : 0));
  if (useColour && line.mark != ' ')
    text = (line.mark == '+' ? "\033[32m" : "\033[31m") + text + "\033[0m";
  return text + (isEnded ? "\n" : "\n\\ No newline at end of file\n");
}

} // namespace

std::optional<std::string> mergeLines(const std::string& base, const std::string& ours,
                                      const std::string& theirs) {
  if (ours == theirs)
    return ours;
  const Lines original = linesOf(base);
  const Lines others = linesOf(theirs);
  Lines merged = linesOf(ours);
  if (merged.size() != original.size() || others.size() != original.size())
    return std::nullopt;
  for (size_t line = 0; line < original.size(); ++line) {
    if (merged[line] == original[line])
      merged[line] = others[line];
    else if (others[line] != original[line] && others[line] != merged[line])
      return std::nullopt;
  }
  return join(merged, "");
}

std::string unifiedDiff(const std::string& path, const std::string& before,
                        const std::string& after, bool useColour) {
  constexpr size_t context = 3;
  const std::vector<DiffLine> lines = difference(linesOf(before), linesOf(after));
  std::vector<bool> isShown(lines.size());
  for (size_t at = 0; at < lines.size(); ++at)
    if (lines[at].mark != ' ')
      std::fill(isShown.begin() + at - std::min(at, context),
                isShown.begin() + std::min(lines.size(), at + context + 1), true);

  const std::string name =
      path.find_first_of(" \t\n\"\\") == std::string::npos ? path : cLiteral(path);
  std::string patch = "--- " + name + "\n+++ " + name + "\n";
  size_t oldLine = 1;
  size_t newLine = 1;
  for (size_t at = 0; at < lines.size();) {
    const bool isHunk = isShown[at];
    const size_t oldStart = oldLine;
    const size_t newStart = newLine;
    std::string body;
    for (; at < lines.size() && isShown[at] == isHunk; ++at) {
      body += printLine(lines[at], useColour);
      oldLine += lines[at].mark == '+' ? 0 : 1;
      newLine += lines[at].mark == '-' ? 0 : 1;
    }
    if (isHunk)
      patch += "@@ -" + std::to_string(oldStart) + "," + std::to_string(oldLine - oldStart) + " +" +
               std::to_string(newStart) + "," + std::to_string(newLine - newStart) + " @@\n" + body;
  }
  return patch;
}

} // namespace clmend
