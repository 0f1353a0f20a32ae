#pragma once

#include "device/device.h"
#include "icd/handle_table.h"
#include "programs/rebuilds.h"
#include "programs/refits.h"
#include "programs/spare_check.h"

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
  enum class Outcome : std::uint8_t { OnlyLoaded, Failed, Succeeded };

  cl_context context = nullptr;
  std::vector<cl_device_id> devices;
  Outcome outcome = Outcome::OnlyLoaded;
  /// Holds the code where the host's own program cannot. Without one, that was built.
  Owned<cl_program> shadow;
  std::string hostOptions;
  Report report;
  Recipe recipe;
  Rebuilds rebuilds;
  SpareCheck spareCheck;
  Linkage linkage;
  LaunchTerms terms;
  Refits refits;
  /// The runtime's own program that converts images for these kernels, once one needs it.
  std::shared_ptr<Build> converter;
  std::mutex converterMutex;

  void conclude(cl_int status) {
    outcome = status == CL_SUCCESS ? Outcome::Succeeded : Outcome::Failed;
  }

  /// False if the host's own program holds all that there is to know.
  bool isAdapted() const { return shadow || recipe.needsRuntime(); }

  /// Whether the manifest is known to describe the driver's kernels, or known not to.
  SpareCheck::State manifestState() const {
    return recipe.form ? SpareCheck::State::Holds : spareCheck.state();
  }
};

using Builds = std::vector<std::shared_ptr<Build>>;

/// Leaves a program in the state of any failed build, whose log can then say why.
inline constexpr std::string_view unbuildableSource =
    "#error \"clmend cannot fit this program to the device\"\n";

/// What the host loaded for one device: the driver's binary, and the recipe of its envelope.
struct LoadedBinary {
  cl_device_id device;
  std::string bytes;
  Recipe recipe;
};

/// A program of the host's. Its handle exists before its options are known, so it always holds the
/// original source. Each device has the last build that was made for it.
class Program {
public:
  Program() = default;
  explicit Program(std::string source) : source_(std::move(source)) {}
  explicit Program(std::vector<LoadedBinary> binaries) : binaries_(std::move(binaries)) {}

  /// Absent for a program made from a binary or by linking.
  const std::optional<std::string>& source() const { return source_; }
  const std::vector<LoadedBinary>& binaries() const { return binaries_; }

  /// The newest first.
  Builds builds() const;
  /// The newest, or null.
  std::shared_ptr<Build> build() const;
  /// Null if the device has none.
  std::shared_ptr<Build> buildFor(cl_device_id device) const;
  /// The newest of those that succeeded, or else the newest.
  std::shared_ptr<Build> bestBuild() const;

  /// Whether its devices have different builds, which the driver does not know as one program.
  bool isSplit() const;

  /// The builds that some device would keep after one for `devices`.
  Builds buildsBeside(const std::vector<cl_device_id>& devices) const;
  void addBuild(std::shared_ptr<Build> build, bool replacesAll = false);

  /// Builds take turns, for each depends on what the last one left.
  std::mutex building;
  /// Whether the driver has ever been asked to build the host's own program from its binaries.
  bool hasSubmittedBinaries = false;
  /// The driver does not know that a shadow's kernels belong to this program.
  std::atomic<int> attachedKernels = 0;
  /// Those that are wholly the driver's. It cannot refuse a new shadow for their sake.
  std::atomic<int> plainKernels = 0;

private:
  struct Assignment {
    cl_device_id device;
    const Device* root;
    std::shared_ptr<Build> build;
  };

  std::optional<std::string> source_;
  std::vector<LoadedBinary> binaries_;
  mutable std::mutex mutex_;
  /// The newest first.
  std::vector<Assignment> assignments_;
};

using Programs = HandleTable<cl_program, Program>;

inline std::shared_ptr<Build> buildOf(cl_program handle) {
  const auto program = Programs::get().find(handle);
  return program ? program->build() : nullptr;
}

/// The device's own build if the program has several, and otherwise the only one.
std::shared_ptr<Build> buildOf(cl_program handle, cl_device_id device);

/// The driver's program that holds the code.
inline cl_program codeOf(cl_program handle, const std::shared_ptr<Build>& build) {
  return build && build->shadow ? build->shadow.get() : handle;
}

/// Where `device` is in the list, or else its root or another part of that, because of the quirk
/// roots-for-sub-devices.
std::optional<size_t> positionOf(cl_device_id device, const std::vector<cl_device_id>& devices);

} // namespace clmend
