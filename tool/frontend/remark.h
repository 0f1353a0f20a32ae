#pragma once

#include <string>

namespace clmend {

/// A diagnostic that has outlived Clang's view of the source.
struct Remark {
  /// "note", "warning" or "error".
  std::string level;
  std::string text;
  std::string rewrite;
  std::string file;
  /// Both are 0 for a remark about the whole file.
  unsigned line = 0;
  unsigned column = 0;
};

} // namespace clmend
