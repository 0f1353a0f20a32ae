#pragma once

#include "cli/commands.h"

namespace clmend {

/// Loads OpenCL, which only some commands need. Throws Error if there is no loader.
void connectToOpenCl();

/// Queried and probed. Throws Error if there is no such device.
Profile profileOfDevice(size_t index, const NameSet& disabled = {});

/// The profile of each target, with the disabled quirks taken out.
std::vector<Profile> resolveTargets(const Choices& choices);

/// Throws Error for a name in --enable or --disable that is no rewrite or quirk.
void checkNames(const Choices& choices);

void print(std::string_view text);
void printError(std::string_view text);

/// Whether standard error is a terminal that wants colour.
bool wantsColour();

} // namespace clmend
