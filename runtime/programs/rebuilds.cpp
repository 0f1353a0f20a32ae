#include "programs/rebuilds.h"

#include "icd/info.h"

namespace clmend {

bool Rebuilds::grant(const std::string& definitions, const std::string& user, size_t limit) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(definitions))
    return true;
  if (grants_[user] >= limit)
    return false;
  ++grants_[user];
  entries_.try_emplace(definitions);
  return true;
}

cl_program Rebuilds::programFor(const std::string& definitions, const Recipe& recipe,
                                cl_program code) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[definitions];
  lock.unlock();
  const std::scoped_lock building(entry.mutex);
  if (!entry.program)
    entry.program =
        recipe.build(ask<cl_context>(driver().clGetProgramInfo, code, CL_PROGRAM_CONTEXT),
                     builtDevices(code), definitions);
  return entry.program.get();
}

} // namespace clmend
