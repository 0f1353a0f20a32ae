#pragma once

#include "icd/owned.h"

#include <vector>

namespace clmend {

/// One command of the host's, carried out as one or more of the driver's. Each step waits for the
/// one before it, which holds on an out-of-order queue too.
class Command {
public:
  Command(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList, cl_event* event)
      : queue_(queue), waitCount_(waitCount), waitList_(waitList), event_(event) {}

  /// Calls `enqueue(queue, arguments..., waitCount, waitList, event)`.
  template <typename Enqueue, typename... Arguments>
  void step(Enqueue enqueue, Arguments... arguments) {
    cl_event previous = last_.get();
    cl_event next = nullptr;
    check(enqueue(queue_, arguments..., previous ? 1 : waitCount_, previous ? &previous : waitList_,
                  &next));
    if (!first_)
      first_ = std::move(last_);
    last_.reset(next);
  }

  /// Device memory that lasts until the command is complete.
  cl_mem scratch(size_t size);

  /// Hands the host the last step's event, which then reports `type` and the first step's start.
  void finish(cl_command_type type);

  cl_command_queue queue() const { return queue_; }
  cl_context context() const;

private:
  cl_command_queue queue_;
  cl_uint waitCount_;
  const cl_event* waitList_;
  cl_event* event_;
  /// Null while there is only one step.
  Owned<cl_event> first_;
  Owned<cl_event> last_;
  std::vector<Owned<cl_mem>> scratch_;
};

} // namespace clmend
