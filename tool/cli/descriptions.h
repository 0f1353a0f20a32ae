#pragma once

#include "model/quirks.h"
#include "model/rewrites.h"

// The rows of the tables, in words. `list`, `explain` and the manual share them.
namespace clmend {

/// With its policy, if that is not the default.
std::string summaryOf(const Rewrite& rewrite);

/// The descriptions of a list of features.
std::string describeFeatures(std::string_view names);

/// "Clover 22.3, Rusticl 22.3".
std::string sightingsOf(const Quirk& quirk);
std::string remedyOf(const Quirk& quirk);
std::string_view reachOf(const Quirk& quirk);

} // namespace clmend
