#pragma once

#include "model/device_limits.h"
#include "support/text.h"

#include <cstdint>
#include <map>

// What the runtime and the rewriter tell each other about launches. See docs/launches.md.
namespace clmend {

/// A kernel as its source declares it.
struct KernelFacts {
  struct Parameter {
    enum class Kind : std::uint8_t {
      Signed,
      Unsigned,
      /// A vector of three.
      Triple,
      OtherValue,
      Global,
      Constant,
      Local,
      /// An image, a sampler, a pipe or a queue.
      Object
    };
    Kind kind = Kind::OtherValue;
    std::string name;
    std::string typeName;
    /// A value's size, or the alignment of what a pointer points to.
    size_t bytes = 0;
    /// Its words of const, restrict and volatile, or its access qualifier.
    NameSet qualifiers = {};

    bool operator==(const Parameter&) const = default;
  };

  std::vector<Parameter> parameters;
  /// Of its own __local variables.
  size_t localBytes = 0;
  /// Zero unless it has reqd_work_group_size.
  Sides requiredGroup{};
  /// It asks for nothing that differs between a launch and a part of it.
  bool isDivisible = false;

  size_t countOf(Parameter::Kind kind) const;

  bool operator==(const KernelFacts&) const = default;
};

/// By their hosts' names.
using KernelTable = std::map<std::string, KernelFacts, std::less<>>;

/// A request for one kernel, rewritten for launches that its program's own build cannot take.
struct Refit {
  /// Empty in an ordinary job.
  std::string kernel;
  /// The group that the host asks for, and the one that the driver is given. They are zero if the
  /// driver gets the host's launch as it is.
  Sides group{};
  Sides driverGroup{};
  /// The last group along some dimension is short.
  bool isUneven = false;
  bool movesConstants = false;
  bool movesLocals = false;
  /// The arguments that are sub-buffers which start later than the driver knows.
  std::set<unsigned> shifted = {};

  bool hasGeometry() const { return group[0] != 0; }
  bool shrinksGroups() const { return group != driverGroup; }
  /// How many of the driver's groups span one of the host's.
  Sides slices() const;

  auto operator<=>(const Refit&) const = default;
};

/// How the kernels of rewritten source must be launched.
struct LaunchTerms {
  /// An argument that a refitted kernel takes after the host's.
  struct Addition {
    enum class Kind : std::uint8_t {
      /// A ulong16, as kernels/launch/ids.cl describes it.
      Geometry,
      /// A ulong: how far into its buffer the argument `of` starts.
      Shift,
      /// The buffer that stands for local memory, and two ulongs: the bytes for each group, and
      /// where the argument `of` starts among those.
      Locals,
      LocalStride,
      LocalOffset,
      /// A uint: the bytes that the host gave the local argument `of`.
      LocalSize,
      /// The buffer of kernels/launch/printing.cl.
      PrintLog
    };
    Kind kind = Kind::Geometry;
    unsigned of = 0;
  };

  /// The kernels that lack their body or the log of their printf, so that only a refit may run.
  NameSet hollowKernels;
  /// The rest is for a refit, and for the unit that has its kernel.
  bool hasKernel = false;
  std::vector<Addition> additions;
  /// Each work-item stands for several. Otherwise several groups stand for one.
  bool isFolded = false;
  /// Of the __local variables that were moved. They come first among a group's bytes.
  size_t movedBytes = 0;
  /// The formats and the strings of printf, which its log gives by number.
  std::vector<std::string> printedTexts;
};

/// Every object in the buffer that stands for local memory starts at a multiple of the largest
/// type.
inline size_t movedSizeOf(size_t bytes) {
  constexpr size_t largestType = 128;
  return (bytes + largestType - 1) / largestType * largestType;
}

} // namespace clmend
