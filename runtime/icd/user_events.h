#pragma once

#include "icd/owned.h"

// A user event is open until the host sets its status. The runtime's own commands may be waiting
// behind it, and may yet be terminated.
namespace clmend {

/// The OpenCL calls, which also keep track.
cl_event createUserEvent(cl_context context, cl_int* status);
cl_int setUserEventStatus(cl_event event, cl_int status);
/// For clRetainEvent and clReleaseEvent of any event. One that is released can never be set.
void countUserEventReference(cl_event event, int change);

/// False if no user event of any context is open, or has ever failed.
bool userEventsMatter();
bool hasOpenUserEvent(cl_context context);

/// Keeps the event, and the buffer that its command uses, until the command is complete or the
/// context has no open user event. The specification lets nothing be released before then.
void holdBehindUserEvents(cl_context context, cl_event event, Owned<cl_mem> buffer = {});

} // namespace clmend
