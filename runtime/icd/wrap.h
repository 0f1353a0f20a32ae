#pragma once

#include "icd/dispatch.h"

#include <tuple>

// Putting one call in front of another, whatever its parameters.
namespace clmend {

/// Makes the table's entry call `adapt(next, arguments...)`, where `next` is what it was before.
template <auto call, typename Adapt>
void wrap(cl_icd_dispatch& calls, Adapt /*adapt*/) {
  static std::remove_reference_t<decltype(calls.*call)> next;
  next = calls.*call;
  calls.*call = [](auto... arguments) { return Adapt()(next, arguments...); };
}

/// Calls `function` with all but the last argument, which for a call that returns an object is
/// where its status goes.
template <typename Function, typename... Arguments>
auto withoutStatus(Function function, Arguments... arguments) {
  return [&]<size_t... leading>(std::index_sequence<leading...>) {
    return function(std::get<leading>(std::tuple(arguments...))...);
  }(std::make_index_sequence<sizeof...(Arguments) - 1>());
}

/// `guarded` for any call: `body` takes its arguments but for the status.
template <typename Result, typename Body, typename... Arguments>
Result guardedCall(Body body, Arguments... arguments) {
  if constexpr (std::is_same_v<Result, cl_int>)
    return guarded([&] { return body(arguments...); });
  else
    return guarded(std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)),
                   [&]() -> Result { return withoutStatus(body, arguments...); });
}

} // namespace clmend
