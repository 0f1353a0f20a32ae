#pragma once

#include "device/commands.h"

namespace clmend {

/// What one launch writes with a supplied printf. See kernels/launch/printing.cl.
class PrintLog {
public:
  explicit PrintLog(Command& command);

  cl_mem buffer() const { return buffer_; }

  /// Ends the command by printing the records on standard output. It waits for that, unless a user
  /// event may hold the command up.
  void print(Command& command, const std::vector<std::string>& texts);

private:
  std::vector<cl_ulong> words_;
  cl_mem buffer_;
};

} // namespace clmend
