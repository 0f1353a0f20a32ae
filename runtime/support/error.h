#pragma once

#include <stdexcept>

namespace clmend {

/// Bad usage or failed I/O. The message is ready for the user and names the cause.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace clmend
