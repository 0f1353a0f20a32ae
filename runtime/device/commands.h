#pragma once

#include "icd/owned.h"

#include <optional>
#include <vector>

namespace clmend {

/// One command of the host's, carried out as one or more of the driver's. Each step waits for the
/// one before it, which holds on an out-of-order queue too. If an event in the host's wait list
/// fails, no step runs.
class Command {
public:
  Command(cl_command_queue queue, cl_uint waitCount, const cl_event* waitList, cl_event* event)
      : queue_(queue), waitCount_(waitCount), waitList_(waitList), event_(event) {}
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command() { passOnFailure(); }

  /// Calls `enqueue(queue, arguments..., waitCount, waitList, event)`.
  template <typename Enqueue, typename... Arguments>
  void step(Enqueue enqueue, Arguments... arguments) {
    const std::vector<cl_event> waits = nextWaits();
    cl_event next = nullptr;
    check(enqueue(queue_, arguments..., waits.empty() ? waitCount_ : cl_uint(waits.size()),
                  waits.empty() ? waitList_ : waits.data(), &next));
    addStep(Owned<cl_event>(next));
  }

  /// What to tell the steps of a call that the host may want to block. Where a user event can
  /// terminate them they do not block, and `finish` does.
  cl_bool blocking(cl_bool isWanted);

  /// Device memory that lasts until the command is complete.
  cl_mem scratch(size_t size);
  cl_mem keep(Owned<cl_mem> memory) { return scratch_.emplace_back(std::move(memory)).get(); }

  /// Hands the host the last step's event, which then reports `type` and the first step's start.
  void finish(cl_command_type type);

  cl_command_queue queue() const { return queue_; }
  cl_context context() const;

private:
  /// Whether a user event may hold the command up, or terminate it.
  bool isGated();
  /// Empty if the host's list will do.
  std::vector<cl_event> nextWaits();
  void addStep(Owned<cl_event> event);
  void passOnFailure();

  cl_command_queue queue_;
  cl_uint waitCount_;
  const cl_event* waitList_;
  cl_event* event_;
  std::vector<Owned<cl_event>> steps_;
  std::vector<Owned<cl_mem>> scratch_;
  std::optional<bool> isGated_;
  bool blocksAtEnd_ = false;
  /// Takes the place of a wait list in which an event has failed already, and fails as it did once
  /// the steps are behind it; see the quirk missed-early-failures.
  Owned<cl_event> relay_;
  cl_int failure_ = CL_SUCCESS;
};

} // namespace clmend
