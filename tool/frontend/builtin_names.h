#pragma once

#include "support/embedded.h"

namespace clmend {

/// The functions that Clang's opencl-c.h declares, one name a line.
std::span<const EmbeddedFile> builtinNameFiles();

/// Whether any version or extension of OpenCL C has a function of this name.
bool isBuiltinFunction(std::string_view name);

} // namespace clmend
