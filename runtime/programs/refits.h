#pragma once

#include "programs/recipe.h"

#include <mutex>

namespace clmend {

struct Build;

/// Releases a program together with its record.
struct ReleaseRecordedProgram {
  void operator()(cl_program program) const;
};
using RecordedProgram = std::unique_ptr<std::remove_pointer_t<cl_program>, ReleaseRecordedProgram>;

/// The refits of a build's kernels. Each is a program like any of the host's, and is made once.
class Refits {
public:
  /// Throws Error, with the reason in one line, if `build` cannot have that refit.
  cl_program programFor(const Refit& refit, const Build& build);

private:
  struct Entry {
    std::once_flag once;
    RecordedProgram program;
    std::string failure;
  };

  std::mutex mutex_;
  std::map<Refit, Entry> entries_;
};

} // namespace clmend
