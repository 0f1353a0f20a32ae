#pragma once

#include "support/error.h"

#include <CL/cl_icd.h>
#include <string>
#include <type_traits>

namespace clmend {

/// The calls that the runtime stands on: the next layer's or the loader's, behind `compat`.
const cl_icd_dispatch& driver();
void setDriver(const cl_icd_dispatch& calls);

/// The functions of a loader that dlopen returned. Those that it lacks fail when called.
cl_icd_dispatch dispatchOf(void* loader);

/// "CL_INVALID_VALUE" for -30.
const char* errorName(cl_int code);

/// Ends an API call with an OpenCL error code.
struct Failure {
  cl_int code;
};

inline void check(cl_int code) {
  if (code != CL_SUCCESS)
    throw Failure{code};
}

inline void require(bool condition, cl_int code) {
  if (!condition)
    throw Failure{code};
}

/// Tells the user, on standard error, what an error code cannot.
void report(const std::string& message);

[[noreturn]] inline void failWith(cl_int code, const std::string& message) {
  report(message);
  throw Failure{code};
}

/// Runs the body of an API call and returns its status. No exception reaches the host.
template <typename Body>
cl_int guarded(const Body& body) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(body())>)
      body();
    else
      return body();
    return CL_SUCCESS;
  } catch (const Failure& failure) {
    return failure.code;
  } catch (const Error& error) {
    report(error.what());
    return CL_INVALID_OPERATION;
  } catch (...) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

/// The same for a call that returns an object and stores its status.
template <typename Body>
auto guarded(cl_int* status, Body body) noexcept {
  decltype(body()) object = nullptr;
  const cl_int code = guarded([&] { object = body(); });
  if (status)
    *status = code;
  return object;
}

/// Calls a driver's function that returns an object and stores its status in its last parameter.
template <typename Function, typename... Arguments>
auto create(Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto object = function(arguments..., &status);
  check(status);
  return object;
}

} // namespace clmend
