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
      if (attempt.status == CL_SUCCESS || attempt.hasRunInPart)
        return attempt.status;
      if (!demands_.learn(attempt.status, attempt.kernel, attempt.group, lessons_))
        return attempt.status;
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
      explainError(demands_.name + "|" + std::string(excess.cure), status,
                   "cannot launch kernel '" + demands_.name + "': " + excess.text + reason);
    return status;
  }

  const Demands& demands_;
  Lessons& lessons_;
  const Launch& launch_;
  std::optional<cl_int> refusal_;
};

} // namespace

cl_int fitLaunch(cl_kernel part, cl_device_id device, const HostArguments& arguments,
                 Lessons& lessons, const Launch& launch, std::optional<cl_int> refusal) {
  const std::optional<Geometry> geometry = Geometry::of(launch);
  if (!geometry)
    return refusal ? *refusal : launchPart(part, launch);
  const Demands demands(part, device, arguments, *geometry);
  return Fitter(demands, lessons, launch, refusal).run();
}

} // namespace clmend
