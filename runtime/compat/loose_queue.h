#pragma once

#include "icd/handle_table.h"
#include "icd/owned.h"

#include <functional>
#include <list>
#include <set>
#include <span>

namespace clmend {

/// An out-of-order queue that is made of the driver's in-order ones.
///
/// The host's handle is one of those, and takes every command that nothing outside can hold up. A
/// command that may be waiting for a user event must not stand in front of others, since the host
/// may set that event only once they are complete. So it goes to a lane: another queue, whose
/// commands all wait for the same events.
class LooseQueue {
public:
  /// Puts a command on one of the driver's queues.
  using Enqueue = std::function<cl_int(cl_command_queue, cl_uint, const cl_event*)>;

  /// `inOrder` are the calls beneath, which know no such queue.
  LooseQueue(const cl_icd_dispatch& inOrder, cl_command_queue handle);

  cl_command_queue handle() const { return handle_; }
  /// The handle, and each lane's queue.
  std::vector<cl_command_queue> queues();

  /// False while the handle alone will do, as it does for a host with no user events.
  bool needsLanes();

  cl_int enqueue(std::span<const cl_event> waits, const Enqueue& command);
  /// A marker or a barrier. With no list, it waits for every command before it.
  cl_int synchronise(cl_command_type type, std::span<const cl_event> waits, cl_event* event);
  void finish();

private:
  /// The unfinished events from outside this queue that a command waits for, directly or not.
  using Gates = std::set<cl_event>;

  struct Lane {
    Owned<cl_command_queue> queue;
    Gates gates = {};
    std::vector<Owned<cl_event>> heldGates = {};
    /// A marker behind its commands, but for those whose calls have yet to return.
    Owned<cl_event> end = {};
    int calls = 0;

    bool isIdle() const;
  };

  Gates gatesOf(std::span<const cl_event> waits) const;
  Lane& laneFor(const Gates& gates);
  Owned<cl_event> mark(cl_command_queue queue) const;

  const cl_icd_dispatch& inOrder_;
  cl_command_queue handle_;
  cl_context context_;

  /// Never held during the host's command, which may block.
  std::mutex mutex_;
  std::list<Lane> lanes_;
  /// The last one, which every later command waits for.
  std::shared_ptr<_cl_event> barrier_;
};

using LooseQueues = HandleTable<cl_command_queue, LooseQueue>;

} // namespace clmend
