#pragma once

#include "compat/platform.h"
#include "icd/handle_table.h"
#include "icd/wrap.h"
#include "model/cures.h"

// The ways in which an entry is put over one that a driver may lack. The driver's own goes first.
namespace clmend {

/// The call ends with `code` where the driver has no entry. `Tag` tells two such uses apart.
template <auto call, cl_int code, typename Tag = void>
void failIfMissing(Api& calls) {
  wrap<call>(calls, [](auto next, auto handle, auto... rest) {
    using Result = decltype(next(handle, rest...));
    const cl_int status = guarded([&] { require(driverHas<call>(handle), code); });
    if (status == CL_SUCCESS)
      return next(handle, rest...);
    return guardedCall<Result>([&](auto...) -> Result { throw Failure{status}; }, handle, rest...);
  });
}

/// Whether `status` comes from an entry that an older driver has only to refuse it. The runtime
/// itself relies on those of OpenCL 1.2.
template <auto call, typename Handle>
bool isRefusedAsNewer(cl_int status, Handle handle) {
  const int version = status == CL_INVALID_OPERATION ? versionOfSlot(slotOf<call>()) : 0;
  return version > 0 && (version <= 120 || applies(cure::supplyNewerCalls)) &&
         isOlderThan(version, handle);
}

/// `substitute` does the work where the driver has no entry, or refuses it. It takes the call's
/// arguments but for the status, and throws a Failure.
template <auto call, auto substitute>
void supply(Api& calls) {
  wrap<call>(calls, [](auto next, auto... all) {
    using Result = decltype(next(all...));
    const auto either = [&](auto handle, auto... rest) -> Result {
      if constexpr (std::is_same_v<Result, cl_int>) {
        if (driverHas<call>(handle))
          if (const cl_int status = next(handle, rest...); !isRefusedAsNewer<call>(status, handle))
            return status;
        substitute(handle, rest...);
        return CL_SUCCESS;
      } else {
        if (!driverHas<call>(handle))
          return substitute(handle, rest...);
        cl_int status = CL_SUCCESS;
        Result object = next(handle, rest..., &status);
        if (isRefusedAsNewer<call>(status, handle))
          return substitute(handle, rest...);
        check(status);
        return object;
      }
    };
    return guardedCall<Result>(either, all...);
  });
}

/// Keeps each record of `Table` until its object has been released as often as it was retained.
template <typename Table, auto retain, auto release>
void followReferences(Api& calls) {
  wrap<retain>(calls, [](auto next, auto handle) {
    Table::get().retain(handle);
    return next(handle);
  });
  wrap<release>(calls, [](auto next, auto handle) {
    Table::get().release(handle);
    return next(handle);
  });
}

} // namespace clmend
