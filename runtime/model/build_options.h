#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clmend {

/// The options of clBuildProgram, split as a shell would split them.
struct BuildOptions {
  struct Option {
    /// "-D", "-U" or "-I" with its operand in `value`; any other option whole.
    std::string flag;
    std::string value;
    /// The option as the host wrote it, with its quotes.
    std::string spelling;

    std::string macroName() const { return value.substr(0, value.find_first_of("=(")); }
    /// What would follow `#define` for this -D.
    std::string definition() const;
  };

  std::vector<Option> options;

  static BuildOptions parse(std::string_view text);
  /// From words that a shell has split already.
  static BuildOptions fromWords(const std::vector<std::string>& words);

  bool has(std::string_view flag) const;
  /// The version that the last -cl-std names; 0 if it names no OpenCL C.
  std::optional<int> dialect() const;
  std::string text() const;
};

} // namespace clmend
