#pragma once

#include "analysis/local_traffic.h"

namespace clmend {

/// The accesses that count on lock step, as another work-item's access to their place comes before
/// them with no barrier between. They are in the order of the source.
///
/// The source must show that it means it: by `volatile`, or by a fence. With `watchesAll`, any load
/// of what another has stored counts.
std::vector<const LocalAccess*> accessesInLockStep(const Tree& tree, const LocalTraffic& traffic,
                                                   bool watchesAll);

} // namespace clmend
