#include "model/targets.h"

#include "model/profile_json.h"
#include "support/error.h"
#include "support/files.h"

#include <charconv>

namespace clmend {

Profile resolveTarget(const std::string& target,
                      const std::function<Profile(size_t)>& profileOfDevice) {
  NameSet names;
  for (const EmbeddedFile& builtin : builtinTargets()) {
    if (builtin.name == target)
      return profileFromJson(builtin.text, target);
    names.emplace(builtin.name);
  }

  if (constexpr std::string_view prefix = "device:"; target.starts_with(prefix)) {
    size_t index = 0;
    const char* end = target.data() + target.size();
    const auto [rest, error] = std::from_chars(target.data() + prefix.size(), end, index);
    if (error != std::errc() || rest != end)
      throw Error("the target '" + target + "' needs a number from 'clmend devices'");
    return profileOfDevice(index);
  }

  std::error_code ignored;
  if (target.ends_with(".json") || contains(target, "/") ||
      std::filesystem::exists(target, ignored))
    return profileFromJson(readFile(target), target);
  throw Error(unknownName("target", target, names) +
              " (a target is a profile's file, device:N, or " + "one of " + join(names, ", ") +
              ")");
}

} // namespace clmend
