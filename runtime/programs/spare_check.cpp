#include "programs/spare_check.h"

#include "icd/info.h"

#include <algorithm>

namespace clmend {
namespace {

/// The front of an expanded form, up to the line that closes its last guard; "" if it has none.
std::string guardsOf(const std::string& source) {
  const size_t message = source.rfind("; rewrite it for these options");
  const size_t closer = source.find('\n', message);
  return closer == std::string::npos ? "" : source.substr(0, source.find('\n', closer + 1));
}

bool passesGuards(Unit unit, cl_program code) {
  const std::string guards = guardsOf(unit.source);
  if (guards.empty())
    return true;
  unit.source = guards + "\n__kernel void clmend_guards(void) {}\n";
  try {
    Recipe{{std::move(unit)}, {}, {}, {}}.build(
        ask<cl_context>(driver().clGetProgramInfo, code, CL_PROGRAM_CONTEXT), builtDevices(code),
        "");
    return true;
  } catch (const Error&) {
    return false;
  }
}

} // namespace

SpareCheck::State SpareCheck::settle(const Recipe& recipe, cl_program code) {
  std::call_once(once_, [&] {
    const auto passes = [&](const Unit& unit) { return passesGuards(unit, code); };
    state_ = std::ranges::all_of(recipe.units, passes) ? State::Holds : State::Fails;
  });
  return state_;
}

} // namespace clmend
