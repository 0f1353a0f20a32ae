#include "launches/explanations.h"

#include "model/cures.h"

#include <mutex>

namespace clmend {

void sayOnce(const std::string& key, const std::string& text) {
  static std::mutex& mutex = *new std::mutex;
  static NameSet& said = *new NameSet;
  const std::scoped_lock lock(mutex);
  if (said.insert(key).second)
    report(text);
}

void explainError(const std::string& key, cl_int status, const std::string& text) {
  if (applies(cure::explainErrors))
    sayOnce(key + "|" + errorName(status), text + " [" + errorName(status) + "]");
}

std::string argumentText(const KernelFacts* facts, size_t index) {
  using Kind = KernelFacts::Parameter::Kind;
  std::string text = "argument " + std::to_string(index);
  if (!facts || index >= facts->parameters.size())
    return text;
  const KernelFacts::Parameter& parameter = facts->parameters[index];
  const char* space = parameter.kind == Kind::Global     ? "global "
                      : parameter.kind == Kind::Constant ? "constant "
                      : parameter.kind == Kind::Local    ? "local "
                                                         : "";
  return text + " (" + space + parameter.typeName + " " + parameter.name + ")";
}

} // namespace clmend
