#include "model/settings.h"

#include "support/files.h"

#include <charconv>

namespace clmend {
namespace {

NameSet namesIn(const char* variable) {
  const std::vector<std::string> names = split(environmentVariable(variable), ", ");
  return {names.begin(), names.end()};
}

void readNumber(const char* variable, size_t& number) {
  const std::string text = environmentVariable(variable);
  std::from_chars(text.data(), text.data() + text.size(), number);
}

Settings readSettings() {
  Settings read;
  read.targets = split(environmentVariable("CLMEND_TARGET"), ",");
  read.enable = namesIn("CLMEND_ENABLE");
  read.disable = namesIn("CLMEND_DISABLE");
  read.dumpFolder = environmentVariable("CLMEND_DUMP");
  read.asGpu =
      !NameSet{"", "0", "false", "no", "off"}.contains(environmentVariable("CLMEND_AS_GPU"));
  readNumber("CLMEND_VARIANTS", read.variantLimit);
  readNumber("CLMEND_TIMEOUT", read.timeLimit);
  return read;
}

} // namespace

const Settings& settings() {
  static const Settings& kept = *new Settings(readSettings()); // Hosts call OpenCL from atexit.
  return kept;
}

} // namespace clmend
