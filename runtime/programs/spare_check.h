#pragma once

#include "programs/recipe.h"

#include <atomic>
#include <mutex>

namespace clmend {

/// Whether a spare is the program that the driver built. It is not if the source tests a macro
/// which the driver's compiler defines and the rewriter did not know of.
class SpareCheck {
public:
  enum class State : std::uint8_t { Unchecked, Holds, Fails };

  State state() const { return state_; }

  /// Has the driver build the spare's guards, once. `code` is the program that the host built.
  State settle(const Recipe& recipe, cl_program code);

private:
  std::once_flag once_;
  std::atomic<State> state_ = State::Unchecked;
};

} // namespace clmend
