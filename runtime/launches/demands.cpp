#include "launches/demands.h"

#include "icd/info.h"
#include "launches/explanations.h"
#include "launches/sub_buffers.h"
#include "model/cures.h"
#include "model/quirks.h"

#include <algorithm>
#include <utility>

namespace clmend {

using ParameterKind = KernelFacts::Parameter::Kind;

Demands::Demands(cl_kernel part, cl_device_id device, const HostArguments& arguments,
                 const Geometry& given)
    : part(part), deviceHandle(device), device(Device::of(device)), arguments(arguments),
      name(nameOfKernel(part)), build(buildOfPart(part, device)), geometry(given),
      required_(askOrZero<Sides>(driver().clGetKernelWorkGroupInfo, part, device,
                                 CL_KERNEL_COMPILE_WORK_GROUP_SIZE)) {
  if (build) {
    facts = build->recipe.origin.factsOf(name);
    isHollow = build->recipe.origin.hollowKernels.contains(name);
  }
  if (isHollow && facts)
    required_ = facts->requiredGroup;
  if (!geometry.hasGroup() && volumeOf(required_) != 0)
    geometry.group = required_;
}

Limits Demands::presumedLimits() const {
  Limits limits = device.usable().limits;
  // A driver may give more memory than it says, and a program that gets it must be left alone.
  for (const auto member :
       {&Limits::localBytes, &Limits::constantBytes, &Limits::constantArguments})
    if (!isHollow && limits.*member == device.queried().limits.*member &&
        !(member == &Limits::localBytes && device.needsRemedy(quirk::uncheckedLocalMemory)))
      limits.*member = 0;
  return limits;
}

std::set<unsigned> Demands::shifted() const {
  std::set<unsigned> indices;
  for (unsigned index = 0; hasShiftedBuffers() && index < arguments.size(); ++index)
    if (shiftOf(arguments[index].asBuffer()) != 0 &&
        (!facts || isOfKind(index, ParameterKind::Global) ||
         isOfKind(index, ParameterKind::Constant)))
      indices.insert(index);
  return indices;
}

size_t Demands::localBytes() const {
  // Some drivers count only a part, and others count it twice.
  if (!facts ||
      !(isHollow || device.usable().limits.localBytes != device.queried().limits.localBytes))
    return askOrZero<cl_ulong>(driver().clGetKernelWorkGroupInfo, part, deviceHandle,
                               CL_KERNEL_LOCAL_MEM_SIZE);
  size_t bytes = facts->localBytes;
  for (size_t index = 0; index < arguments.size(); ++index)
    bytes += isOfKind(index, ParameterKind::Local) ? arguments[index].size : 0;
  return bytes;
}

size_t Demands::constantBytes(size_t index) const {
  cl_mem buffer = isOfKind(index, ParameterKind::Constant) ? arguments[index].asBuffer() : nullptr;
  return buffer ? askOrZero<size_t>(driver().clGetMemObjectInfo, buffer, CL_MEM_SIZE) : 0;
}

std::optional<Excess> Demands::mistake() const {
  const auto sides = [&](const Sides& each) { return textOf(each, geometry.dimensions); };
  for (cl_uint index = 0, arity = hostsArity(part); index < arity; ++index)
    if (!arguments[index].isSet)
      return Excess{{}, CL_INVALID_KERNEL_ARGS, argumentText(facts, index) + " is not set"};
  if (volumeOf(required_) != 0 && geometry.group != required_)
    return Excess{{},
                  CL_INVALID_WORK_GROUP_SIZE,
                  "its group is " + sides(geometry.group) + ", and reqd_work_group_size demands " +
                      sides(required_)};
  if (geometry.isUneven() && build && !build->recipe.origin.units.empty() &&
      (!build->recipe.origin.allowsUnevenGroups() ||
       contains(build->hostOptions, "-cl-uniform-work-group-size")))
    return Excess{{},
                  CL_INVALID_WORK_GROUP_SIZE,
                  "its global size, " + sides(geometry.size) + ", is no multiple of its group, " +
                      sides(geometry.group) +
                      "; that needs -cl-std=CL2.0 or later, and no -cl-uniform-work-group-size"};
  for (const unsigned index : facts ? shifted() : std::set<unsigned>())
    if (const size_t shift = shiftOf(arguments[index].asBuffer()),
        alignment = facts->parameters[index].bytes;
        alignment != 0 && shift % alignment != 0)
      return Excess{{},
                    CL_MISALIGNED_SUB_BUFFER_OFFSET,
                    argumentText(facts, index) + " needs an alignment of " +
                        std::to_string(alignment) + " bytes, and its sub-buffer has " +
                        std::to_string(shift & -shift),
                    true};
  return std::nullopt;
}

void Demands::addGroupExcess(std::vector<Excess>& found, const Limits& limits) const {
  const Sides& group = geometry.group;
  if (limits.allows(group))
    return;
  const bool isTooMany = exceeds(volumeOf(group), limits.groupSize);
  found.push_back(
      {cure::fitLargeGroups, isTooMany ? CL_INVALID_WORK_GROUP_SIZE : CL_INVALID_WORK_ITEM_SIZE,
       isTooMany ? "its group has " + std::to_string(volumeOf(group)) +
                       " work-items, and the limit is " + std::to_string(limits.groupSize)
                 : "its group is " + textOf(group, 3) + ", and the limit is " +
                       textOf(limits.groupSides(), 3),
       device.queried().limits.allows(group) && !device.usable().limits.allows(group)});
}

void Demands::addMemoryExcesses(std::vector<Excess>& found, const Limits& limits) const {
  const Limits presumed = presumedLimits();
  const auto compare = [&](std::string_view cure, size_t Limits::* limit, const std::string& what,
                           size_t amount, const std::string& unit) {
    const bool isOver = exceeds(amount, limits.*limit);
    if (isOver)
      found.push_back({cure, CL_OUT_OF_RESOURCES,
                       what + std::to_string(amount) + unit + ", and the limit is " +
                           std::to_string(limits.*limit),
                       presumed.*limit != 0});
    return isOver;
  };
  if (limits.localBytes != 0)
    compare(cure::moveLocalMemory, &Limits::localBytes, "it needs ", localBytes(),
            " bytes of local memory");
  if (!facts || compare(cure::moveConstantArguments, &Limits::constantArguments, "it has ",
                        facts->countOf(ParameterKind::Constant), " __constant arguments"))
    return;
  size_t total = 0;
  for (cl_uint index = 0; limits.constantBytes != 0 && index < arguments.size(); ++index) {
    const size_t bytes = constantBytes(index);
    if (bytes != 0 && compare(cure::moveConstantArguments, &Limits::constantBytes,
                              argumentText(facts, index) + " has ", bytes, " bytes"))
      return;
    total += bytes;
  }
  // The limit is for each buffer, but a driver that has turned a launch down may mean them all.
  if (presumed.constantBytes == 0 || isHollow)
    compare(cure::moveConstantArguments, &Limits::constantBytes, "its __constant arguments have ",
            total, " bytes");
}

std::vector<Excess> Demands::excesses(const Lessons& lessons) const {
  std::vector<Excess> found;
  addGroupExcess(found, lessons.limits);
  addMemoryExcesses(found, lessons.limits);
  for (const unsigned index : shifted())
    found.push_back({cure::offsetSubBuffers, CL_MISALIGNED_SUB_BUFFER_OFFSET,
                     argumentText(facts, index) + " is a sub-buffer " +
                         std::to_string(shiftOf(arguments[index].asBuffer())) +
                         " bytes past a multiple of " +
                         std::to_string(device.usable().limits.subBufferAlignment),
                     true});
  if (geometry.isUneven() && (lessons.needsEvenGroups || !found.empty() || isHollow))
    found.push_back({cure::splitUnevenGroups, CL_INVALID_WORK_GROUP_SIZE,
                     "its global size, " + textOf(geometry.size, geometry.dimensions) +
                         ", is no multiple of its group, " +
                         textOf(geometry.group, geometry.dimensions)});
  return found;
}

bool Demands::learn(cl_int status, cl_kernel failed, const Sides& group, Lessons& lessons) const {
  const bool isOfGroup =
      status == CL_INVALID_WORK_GROUP_SIZE || status == CL_INVALID_WORK_ITEM_SIZE;
  if (isOfGroup && geometry.isUneven() && !std::exchange(lessons.needsEvenGroups, true))
    return true;
  if (!isOfGroup && status != CL_OUT_OF_RESOURCES)
    return false;
  std::vector<Excess> before;
  std::vector<Excess> after;
  const Limits all = stricterOf(lessons.limits, device.usable().limits);
  addMemoryExcesses(before, lessons.limits);
  addMemoryExcesses(after, all);
  if (!isOfGroup && after.size() > before.size()) {
    lessons.limits = all;
    return true;
  }
  const size_t largest = largestGroupOfPart(failed, deviceHandle);
  if (!exceeds(volumeOf(group), largest) || largest >= lessons.limits.groupSize)
    return false;
  lessons.limits.groupSize = largest;
  return true;
}

} // namespace clmend
