#include "model/cures.h"

#include "model/settings.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr Cure cures[] = {
    {cure::fitLargeGroups, "A work-group is larger than the device or the kernel allows",
     "Runs it as smaller groups, or with one work-item standing for several"},
    {cure::splitUnevenGroups,
     "The global size is no multiple of the group's, in OpenCL C 2.0 or later",
     "Launches the full groups and the remainders apart"},
    {cure::moveConstantArguments, "The __constant arguments are too many or too large",
     "Reads them as global memory"},
    {cure::moveLocalMemory, "A kernel needs more local memory than the device has",
     "Gives each group a part of a global buffer, with a warning"},
    {cure::offsetSubBuffers, "A sub-buffer's origin is misaligned for the device",
     "Starts it earlier, and adds the difference in each command and kernel"},
    {cure::supplyPrintf, "A kernel calls printf on a device that has none",
     "Collects the values in a buffer, and prints them on the host"},
    {cure::resizeArguments, "An integer argument has another width, or a vector of 3 no padding",
     "Converts the value, if its meaning is certain"},
    {cure::fillEmptyLocals, "A __local argument has the size 0", "Gives it the least size"},
    {cure::supplyNewerCalls, "The host calls an entry point that an older driver lacks",
     "Carries it out with older ones"},
    {cure::orderQueues, "The driver refuses an out-of-order queue", "Makes an in-order one"},
    {cure::explainErrors, "A launch, an argument or an allocation fails all the same",
     "Prints the cause on standard error, once"}};

} // namespace

std::span<const Cure> knownCures() { return cures; }

const Cure* findCure(std::string_view name) {
  const auto* found = std::ranges::find(cures, name, &Cure::name);
  return found == std::end(cures) ? nullptr : found;
}

bool applies(std::string_view cure) { return !settings().disable.contains(cure); }

} // namespace clmend
