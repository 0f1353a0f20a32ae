#pragma once

#include "launches/geometry.h"
#include "launches/host_kernel.h"

namespace clmend {

/// Something that a launch asks for, and the device does not allow.
struct Excess {
  /// Empty if it has none.
  std::string_view cure;
  cl_int status;
  /// With both figures.
  std::string text;
  /// The driver would not turn it down, so it must not be left to.
  bool isUnknownToDriver = false;
};

/// What one launch asks of its device.
class Demands {
public:
  Demands(cl_kernel part, cl_device_id device, const HostArguments& arguments,
          const Geometry& given);

  /// The limits that are held to before the driver has turned anything down.
  Limits presumedLimits() const;
  /// What would be an error on any device.
  std::optional<Excess> mistake() const;
  std::vector<Excess> excesses(const Lessons& lessons) const;
  /// Finds why the driver has turned down `failed`, in groups of that size. Returns whether that is
  /// news.
  bool learn(cl_int status, cl_kernel failed, const Sides& group, Lessons& lessons) const;

  cl_kernel part;
  cl_device_id deviceHandle;
  const Device& device;
  const HostArguments& arguments;
  std::string name;
  /// These two may be null.
  std::shared_ptr<Build> build;
  const KernelFacts* facts = nullptr;
  /// With the group that the kernel requires, if the host names none.
  Geometry geometry;
  bool isHollow = false;

  bool isOfKind(size_t index, KernelFacts::Parameter::Kind kind) const {
    return facts && index < facts->parameters.size() && facts->parameters[index].kind == kind;
  }
  /// The arguments that are sub-buffers with a shift.
  std::set<unsigned> shifted() const;

private:
  size_t localBytes() const;
  size_t constantBytes(size_t index) const;
  void addGroupExcess(std::vector<Excess>& found, const Limits& limits) const;
  void addMemoryExcesses(std::vector<Excess>& found, const Limits& limits) const;

  Sides required_{};
};

} // namespace clmend
