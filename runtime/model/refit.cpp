#include "model/refit.h"

#include <algorithm>

namespace clmend {

size_t KernelFacts::countOf(Parameter::Kind kind) const {
  return std::ranges::count(parameters, kind, &Parameter::kind);
}

Sides Refit::slices() const {
  Sides counts{1, 1, 1};
  for (size_t axis = 0; hasGeometry() && axis < counts.size(); ++axis)
    counts[axis] = (group[axis] + driverGroup[axis] - 1) / driverGroup[axis];
  return counts;
}

} // namespace clmend
