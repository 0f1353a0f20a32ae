#include "frontend/builtin_names.h"

#include "support/text.h"

namespace clmend {

bool isBuiltinFunction(std::string_view name) {
  static const NameSet names = [] {
    const std::vector<std::string> listed = split(builtinNameFiles()[0].text, "\n");
    NameSet all(listed.begin(), listed.end());
    // Clang builds these in, so its header does not list them.
    all.insert(
        {"to_global", "to_local", "to_private", "read_pipe", "write_pipe", "enqueue_kernel"});
    return all;
  }();
  return names.contains(name);
}

} // namespace clmend
