// The calls of OpenCL 1.2 on platforms and devices.
#include "compat/calls.h"
#include "compat/supply.h"

namespace clmend {
namespace {

/// A root device has no count, and unloading a compiler is only a hint.
constexpr auto doNothing = [](auto /*handle*/) {};

} // namespace

void installNewerDeviceCalls(Api& calls) {
  supply<&Api::clRetainDevice, doNothing>(calls);
  supply<&Api::clReleaseDevice, doNothing>(calls);
  supply<&Api::clUnloadPlatformCompiler, doNothing>(calls);
  constexpr auto findFunction = &Api::clGetExtensionFunctionAddressForPlatform;
  wrap<findFunction>(calls, [](auto next, cl_platform_id platform, const char* name) {
    return guarded(nullptr, [&] {
      return driverHas<findFunction>(platform) ? next(platform, name)
                                               : bareDriver().clGetExtensionFunctionAddress(name);
    });
  });
}

} // namespace clmend
