#pragma once

namespace clmend {

/// Set by `clmend run` when it puts its own libOpenCL.so.1 in front of this one.
inline constexpr const char* loaderVariable = "CLMEND_LOADER";

/// The real ICD loader, from dlopen; null if none is installed.
void* openLoader();

} // namespace clmend
