#pragma once

#include "icd/handle_table.h"
#include "programs/rebuilds.h"

namespace clmend {

/// The outcome of one build, compilation or link. Kernels keep theirs alive.
struct Build {
  struct Report {
    std::string target;
    /// The rewrites that the driver's source went through.
    std::vector<std::string> rewrites;
    /// Appended to the driver's log, if the build failed.
    std::string diagnostics;
  };

  /// Holds the rewritten source. Without one the host's own program was built.
  Owned<cl_program> shadow;
  std::string shadowSource;
  std::string hostOptions;
  Report report;
  Recipe recipe;
  Rebuilds rebuilds;
  Linkage linkage;
};

/// Leaves a program in the state of any failed build, whose log can then say why.
inline constexpr std::string_view unbuildableSource =
    "#error \"clmend cannot fit this program to the device\"\n";

/// A program of the host's. Its handle exists before its options are known, so it always holds the
/// original source.
class Program {
public:
  explicit Program(std::optional<std::string> source = {}) : source_(std::move(source)) {}

  /// Absent for a program made from a binary or by linking.
  const std::optional<std::string>& source() const { return source_; }

  std::shared_ptr<Build> build() const {
    const std::scoped_lock lock(mutex_);
    return build_;
  }
  void setBuild(std::shared_ptr<Build> build) {
    const std::scoped_lock lock(mutex_);
    build_.swap(build);
  }

  /// The driver does not know that a shadow's kernels belong to this program.
  std::atomic<int> attachedKernels = 0;
  /// Those that are wholly the driver's. It cannot refuse a new shadow for their sake.
  std::atomic<int> plainKernels = 0;

private:
  std::optional<std::string> source_;
  mutable std::mutex mutex_;
  std::shared_ptr<Build> build_;
};

using Programs = HandleTable<cl_program, Program>;

inline std::shared_ptr<Build> buildOf(cl_program handle) {
  const auto program = Programs::get().find(handle);
  return program ? program->build() : nullptr;
}

/// The driver's program that holds the code.
inline cl_program codeOf(cl_program handle, const std::shared_ptr<Build>& build) {
  return build && build->shadow ? build->shadow.get() : handle;
}

} // namespace clmend
