#include "icd/dispatch.h"

#include <cstdio>
#include <dlfcn.h>

namespace clmend {
namespace {

cl_icd_dispatch driverCalls;

template <typename Result, typename... Parameters>
void bind(Result (*&slot)(Parameters...), void* symbol) {
  if (symbol) {
    slot = reinterpret_cast<decltype(+slot)>(symbol);
    return;
  }
  slot = [](Parameters... arguments) -> Result {
    if constexpr (std::is_same_v<Result, cl_int>) {
      ((void)arguments, ...);
      return CL_INVALID_OPERATION;
    } else {
      const auto storeStatus = [](auto argument) {
        if constexpr (std::is_same_v<decltype(argument), cl_int*>)
          if (argument)
            *argument = CL_INVALID_OPERATION;
      };
      (storeStatus(arguments), ...);
      return Result();
    }
  };
}

} // namespace

const cl_icd_dispatch& driver() { return driverCalls; }

void setDriver(const cl_icd_dispatch& calls) { driverCalls = calls; }

cl_icd_dispatch dispatchOf(void* loader) {
  cl_icd_dispatch calls{};
#define CLMEND_FUNCTION(name, arity) bind(calls.name, loader ? dlsym(loader, #name) : nullptr);
#include "icd/api_functions.def"
#undef CLMEND_FUNCTION
  if (!loader)
    calls.clGetPlatformIDs = [](cl_uint, cl_platform_id*, cl_uint* count) {
      if (count)
        *count = 0;
      return CL_PLATFORM_NOT_FOUND_KHR;
    };
  return calls;
}

void report(const std::string& message) { std::fprintf(stderr, "clmend: %s\n", message.c_str()); }

} // namespace clmend
