// A second reader and writer of binary envelope 1, which shares no code with clmend's.
#pragma once

#include "support/workbench.hpp"

namespace host {

/// The envelope with its record as stored, around a binary that today's driver has just made.
/// `original` is the source that the host built.
std::string withFreshBinary(const Workbench& bench, const std::string& envelope,
                            const std::string& original);

} // namespace host
