#include "cli/depfile.h"

#include "model/targets.h"
#include "support/error.h"

#include <filesystem>

namespace clmend {
namespace {

std::string escaped(const std::string& path) {
  if (path.find_first_of("\r\n") != std::string::npos)
    throw Error("a depfile cannot name " + cLiteral(path) + ", which has a line break in it");
  std::string text;
  size_t backslashes = 0;
  for (const char letter : path) {
    if (contains(" \t#:", {&letter, 1}))
      text.append(backslashes + 1, '\\');
    text.append(letter == '$' ? 2 : 1, letter);
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

} // namespace

std::string makeDepfile(const std::string& output, std::vector<std::string> inputs,
                        const Choices& choices) {
  for (const std::string& target : choices.targets)
    if (const std::optional<TargetFile> file = fileOfTarget(target))
      inputs.push_back(file->path);
  std::string rule = escaped(output) + ":";
  NameSet seen = {"-"};
  for (const std::string& input : inputs)
    if (seen.insert(input).second)
      rule += " \\\n  " + escaped(std::filesystem::absolute(input));
  return rule + "\n";
}

} // namespace clmend
