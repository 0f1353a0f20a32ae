#pragma once

#include <span>
#include <string_view>

namespace clmend {

/// A text file compiled into the program by cmake/Embed.cmake. The name has no extension.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

} // namespace clmend
