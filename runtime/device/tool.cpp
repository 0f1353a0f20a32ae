#include "device/tool.h"

#include "model/settings.h"
#include "support/error.h"
#include "support/files.h"
#include "support/subprocess.h"
#include "support/text.h"

#include <algorithm>
#include <dlfcn.h>
#include <link.h>

namespace clmend {
namespace fs = std::filesystem;
namespace {

fs::path locateSelf() {
  Dl_info info{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&locateSelf), &info, reinterpret_cast<void**>(&object),
          RTLD_DL_LINKMAP);
  std::error_code ignored;
  return fs::canonical(object && *object->l_name ? object->l_name : "/proc/self/exe", ignored);
}

// A relative path must be resolved before the host changes directory.
const fs::path& pathAtStart = *new fs::path(locateSelf());

fs::path toolPath() {
  if (std::string chosen = environmentVariable("CLMEND_TOOL"); !chosen.empty())
    return chosen;
  if (pathAtStart.filename() == "clmend")
    return pathAtStart;
  const fs::path beside = (pathAtStart.parent_path() / ".." / "bin" / "clmend").lexically_normal();
  return findProgram(beside).value_or(findProgram("clmend").value_or(beside));
}

} // namespace

fs::path ownPath() { return pathAtStart; }

std::string toolIdentity() {
  const fs::path tool = toolPath();
  std::error_code ignored;
  return std::string(CLMEND_VERSION) + "|" + std::to_string(fs::file_size(tool, ignored)) + "|" +
         std::to_string(fs::last_write_time(tool, ignored).time_since_epoch().count());
}

std::string runTool(const std::string& command, std::string_view input,
                    std::chrono::seconds timeLimit) {
  return Subprocess{{toolPath(), command}, input, {std::string(bypassVariable) + "=1"}, timeLimit}
      .run();
}

} // namespace clmend
