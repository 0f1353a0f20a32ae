#include "icd/user_events.h"

#include "icd/info.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace clmend {
namespace {

struct HeldCommand {
  Owned<cl_event> event;
  Owned<cl_mem> buffer;
};

/// The driver is never called under the lock, for its callbacks may come back here.
struct UserEvents {
  struct Open {
    cl_context context;
    int references = 1;
  };
  struct Waiting {
    size_t openEvents = 0;
    std::vector<HeldCommand> commands;
    size_t nextSweep = 0;
  };

  std::mutex mutex;
  std::map<cl_event, Open> open;
  std::map<cl_context, Waiting> waiting;
  std::atomic<size_t> openCount = 0;
  std::atomic<bool> hasFailed = false;

  static UserEvents& get() {
    static UserEvents& events = *new UserEvents; // Hosts call OpenCL from atexit.
    return events;
  }
};

/// Terminated commands stay, because of the quirk freed-failing-events.
void dropCompleteCommands(cl_context context) {
  UserEvents& events = UserEvents::get();
  std::vector<HeldCommand> commands;
  std::unique_lock lock(events.mutex);
  if (const auto entry = events.waiting.find(context); entry != events.waiting.end())
    commands.swap(entry->second.commands);
  lock.unlock();
  std::erase_if(commands, [](const HeldCommand& command) {
    return askOrZero<cl_int>(driver().clGetEventInfo, command.event.get(),
                             CL_EVENT_COMMAND_EXECUTION_STATUS) == CL_COMPLETE;
  });
  lock.lock();
  if (const auto entry = events.waiting.find(context); entry != events.waiting.end()) {
    entry->second.nextSweep = 2 * commands.size();
    std::ranges::move(commands, std::back_inserter(entry->second.commands));
  }
}

void closeUserEvent(cl_event event) {
  UserEvents& events = UserEvents::get();
  std::vector<HeldCommand> dropped;
  std::unique_lock lock(events.mutex);
  const auto closed = events.open.extract(event);
  if (!closed)
    return;
  events.openCount = events.open.size();
  cl_context context = closed.mapped().context;
  if (UserEvents::Waiting& waiting = events.waiting[context]; --waiting.openEvents == 0) {
    dropped.swap(waiting.commands);
    events.waiting.erase(context);
  }
  lock.unlock();
  dropCompleteCommands(context);
}

} // namespace

cl_event createUserEvent(cl_context context, cl_int* status) {
  return guarded(status, [&] {
    Owned<cl_event> event(create(driver().clCreateUserEvent, context));
    UserEvents& events = UserEvents::get();
    const std::scoped_lock lock(events.mutex);
    if (events.open.insert({event.get(), {context}}).second)
      ++events.waiting[context].openEvents;
    events.openCount = events.open.size();
    return event.release();
  });
}

cl_int setUserEventStatus(cl_event event, cl_int status) {
  return guarded([&] {
    if (status < CL_COMPLETE)
      UserEvents::get().hasFailed = true;
    // A callback or another thread may release the event as soon as it is set.
    check(driver().clRetainEvent(event));
    const Owned<cl_event> held(event);
    countUserEventReference(event, 1);
    const cl_int result = driver().clSetUserEventStatus(event, status);
    if (result == CL_SUCCESS)
      closeUserEvent(event);
    else
      countUserEventReference(event, -1);
    return result;
  });
}

void countUserEventReference(cl_event event, int change) {
  UserEvents& events = UserEvents::get();
  if (events.openCount == 0)
    return;
  std::unique_lock lock(events.mutex);
  const auto entry = events.open.find(event);
  if (entry == events.open.end())
    return;
  entry->second.references += change;
  if (entry->second.references > 0)
    return;
  lock.unlock();
  guarded([&] { closeUserEvent(event); });
}

bool userEventsMatter() { return UserEvents::get().openCount > 0 || UserEvents::get().hasFailed; }

bool hasOpenUserEvent(cl_context context) {
  UserEvents& events = UserEvents::get();
  if (events.openCount == 0)
    return false;
  const std::scoped_lock lock(events.mutex);
  return events.waiting.contains(context);
}

void holdBehindUserEvents(cl_context context, cl_event event, Owned<cl_mem> buffer) {
  if (!hasOpenUserEvent(context))
    return;
  check(driver().clRetainEvent(event));
  HeldCommand command{Owned<cl_event>(event), std::move(buffer)};
  UserEvents& events = UserEvents::get();
  std::unique_lock lock(events.mutex);
  const auto entry = events.waiting.find(context);
  if (entry == events.waiting.end())
    return;
  entry->second.commands.push_back(std::move(command));
  const bool isDue = entry->second.commands.size() > entry->second.nextSweep;
  lock.unlock();
  if (isDue)
    dropCompleteCommands(context);
}

} // namespace clmend
