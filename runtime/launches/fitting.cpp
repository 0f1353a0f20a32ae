// A launch is tried with the cures that it is known to need. If the driver turns it down, and that
// teaches of another limit, it is tried again.
#include "launches/fitting.h"

#include "launches/explanations.h"
#include "launches/refit_launch.h"
#include "model/cures.h"

#include <algorithm>

namespace clmend {
namespace {

/// Each group of a kernel whose local memory has moved costs its own part of a buffer.
constexpr size_t largestChosenGroup = 256;

class Fitter {
public:
  Fitter(const Demands& demands, Lessons& lessons, const Launch& launch,
         std::optional<cl_int> refusal)
      : demands_(demands), lessons_(lessons), launch_(launch), refusal_(refusal) {}

  cl_int run() {
    if (lessons_.limits.groupSize == 0)
      lessons_.limits = demands_.presumedLimits();
    if (const std::optional<Excess> mistake = demands_.mistake())
      return giveUp({*mistake}, "");
    for (;;) {
      const std::vector<Excess> excesses = demands_.excesses(lessons_);
      if (const auto off = std::ranges::find_if_not(excesses, applies, &Excess::cure);
          off != excesses.end())
        return giveUp(excesses, "; " + std::string(off->cure) + " would cure that, but is disabled",
                      off - excesses.begin());
      Attempt attempt{demands_.part, demands_.geometry.group};
      try {
        attempt = start(excesses);
      } catch (const Error& error) {
        return giveUp(excesses, std::string("; the kernel cannot be refitted: ") + error.what());
      }
      if (attempt.status == CL_SUCCESS)
        return CL_SUCCESS;
      if (attempt.hasRunInPart ||
          !demands_.learn(attempt.status, attempt.kernel, attempt.group, lessons_))
        return explainRefusal(attempt.status, excesses);
    }
  }

private:
  cl_int launchUnchanged() {
    if (refusal_)
      return *refusal_;
    // The driver's own choice could exceed the limit that the host was told.
    const Limits& limits = demands_.device.usable().limits;
    const bool choosesGroup = !demands_.geometry.hasGroup() &&
                              limits.groupSize != demands_.device.queried().limits.groupSize;
    Launch plain = launch_;
    const Sides group = choosesGroup ? demands_.geometry.groupWithin(limits) : Sides();
    plain.range.local = choosesGroup ? group.data() : plain.range.local;
    return refusal_.emplace(launchPart(demands_.part, plain));
  }

  Attempt start(const std::vector<Excess>& excesses) {
    const auto needs = [&](std::string_view cure) {
      return std::ranges::count(excesses, cure, &Excess::cure) > 0;
    };
    if (excesses.empty() && !demands_.isHollow)
      return {demands_.part, demands_.geometry.group, launchUnchanged()};
    if (excesses.size() == 1 && needs(cure::splitUnevenGroups) && !demands_.isHollow &&
        demands_.facts && demands_.facts->isDivisible)
      return launchInPieces(demands_, launch_);

    Refit refit{demands_.name};
    refit.isUneven = needs(cure::splitUnevenGroups);
    refit.movesConstants = needs(cure::moveConstantArguments);
    refit.movesLocals = needs(cure::moveLocalMemory);
    refit.shifted = demands_.shifted();
    Geometry geometry = demands_.geometry;
    if (!geometry.hasGroup() && (refit.movesLocals || demands_.device.hasTargetsLimits()))
      geometry.group = geometry.groupWithin(stricterOf(lessons_.limits, {largestChosenGroup}));
    if (refit.isUneven || refit.movesLocals || needs(cure::fitLargeGroups)) {
      refit.group = geometry.group;
      refit.driverGroup = partOf(geometry.group, lessons_.limits);
    }
    const Attempt attempt =
        launchRefit(demands_, refit, geometry, lessons_.refitted[refit], launch_);
    if (attempt.status == CL_SUCCESS && refit.movesLocals)
      sayOnce(demands_.name + "|moved",
              "warning: kernel '" + demands_.name +
                  "' keeps its local memory in global memory, which is slower: " +
                  std::ranges::find(excesses, cure::moveLocalMemory, &Excess::cure)->text);
    return attempt;
  }

  /// For an error that no limit accounts for.
  cl_int explainRefusal(cl_int status, const std::vector<Excess>& cured) const {
    const Geometry& geometry = demands_.geometry;
    std::string text = "the driver turns down the launch of kernel '" + demands_.name + "' over " +
                       textOf(geometry.size, geometry.dimensions);
    if (geometry.hasGroup())
      text += " in groups of " + textOf(geometry.group, geometry.dimensions);
    for (const Excess& excess : cured)
      text.append(", with ").append(excess.cure);
    explainError(demands_.name, status, text);
    return status;
  }

  /// Leaves the launch to the driver if that is safe, and explains the excess at `index` if it
  /// fails.
  cl_int giveUp(const std::vector<Excess>& excesses, const std::string& reason, size_t index = 0) {
    const Excess hollow{
        {}, CL_INVALID_PROGRAM_EXECUTABLE, "the driver's build lacks some of its code"};
    const Excess& excess = excesses.empty() ? hollow : excesses[index];
    const bool isUnsafe = demands_.isHollow || !demands_.shifted().empty() ||
                          std::ranges::any_of(excesses, &Excess::isUnknownToDriver);
    const cl_int status = isUnsafe ? excess.status : launchUnchanged();
    if (status != CL_SUCCESS)
      explainError(demands_.name + "|" + std::string(excess.cure) + reason, status,
                   "cannot launch kernel '" + demands_.name + "': " + excess.text + reason);
    return status;
  }

  const Demands& demands_;
  Lessons& lessons_;
  const Launch& launch_;
  std::optional<cl_int> refusal_;
};

/// One that is empty or malformed. Some drivers run it all the same.
cl_int launchOddRange(cl_kernel part, const HostArguments& arguments, const Launch& launch,
                      std::optional<cl_int> refusal) {
  const Range& range = launch.range;
  const bool hasDimensions = range.dimensions >= 1 && range.dimensions <= 3;
  const bool isEmpty =
      hasDimensions &&
      (!range.global || std::count(range.global, range.global + range.dimensions, 0U) > 0);
  const bool isSafe = isEmpty || !(isHollow(part) || arguments.hasShiftedBuffer());
  const cl_int status = refusal         ? *refusal
                        : isSafe        ? launchPart(part, launch)
                        : hasDimensions ? CL_INVALID_WORK_GROUP_SIZE
                                        : CL_INVALID_WORK_DIMENSION;
  // Since OpenCL 2.1 it is a command that does nothing.
  if (isEmpty && status == CL_INVALID_GLOBAL_WORK_SIZE && applies(cure::supplyNewerCalls)) {
    Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
    command.step(driver().clEnqueueMarkerWithWaitList);
    command.finish(launch.type);
    return CL_SUCCESS;
  }
  if (status != CL_SUCCESS)
    explainError(nameOfKernel(part), status,
                 "cannot launch kernel '" + nameOfKernel(part) + "': " +
                     (hasDimensions ? "a size is 0, or too large for its offset"
                                    : "it is given " + std::to_string(range.dimensions) +
                                          " dimensions, and can have 1 to 3"));
  return status;
}

} // namespace

cl_int fitLaunch(cl_kernel part, cl_device_id device, const HostArguments& arguments,
                 Lessons& lessons, const Launch& launch, std::optional<cl_int> refusal) {
  const std::optional<Geometry> geometry = Geometry::of(launch);
  if (!geometry)
    return launchOddRange(part, arguments, launch, refusal);
  const Demands demands(part, device, arguments, *geometry);
  return Fitter(demands, lessons, launch, refusal).run();
}

} // namespace clmend
