// The variables that trade a test's reach for its time.
#pragma once

#include <cstdlib>
#include <string>

namespace host {

inline unsigned setting(const char* variable, unsigned fallback) {
  const char* text = std::getenv(variable);
  return text ? std::stoul(text) : fallback;
}

} // namespace host
