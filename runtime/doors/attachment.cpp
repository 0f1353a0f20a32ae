#include "doors/attachment.h"

#include "device/calls.h"
#include "device/tool.h"
#include "icd/loader.h"
#include "images/calls.h"
#include "launches/calls.h"
#include "programs/calls.h"
#include "support/files.h"

#include <atomic>
#include <dlfcn.h>
#include <mutex>

namespace clmend {
namespace {

std::atomic<bool> hasDoor;
std::once_flag installation;
cl_icd_dispatch calls;

void installOver(const cl_icd_dispatch& below) {
  setDriver(below);
  calls = below;
  for (const auto install : {installDeviceCalls, installEventCalls, installImageCalls,
                             installImageCommands, installImportCalls, installSamplerCalls,
                             installProgramCalls, installKernelCalls, installExtensionCalls})
    install(calls);
}

/// A host that is linked to one copy may be started by another's `clmend run`.
bool linkedCopyIsAttached() {
  const auto ask = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "clmend_is_attached"));
  return ask && ask();
}

} // namespace

const cl_icd_dispatch* attach(const cl_icd_dispatch& below) {
  if (!environmentVariable(bypassVariable).empty() || linkedCopyIsAttached() ||
      hasDoor.exchange(true))
    return nullptr;
  std::call_once(installation, installOver, below);
  return &calls;
}

bool isAttached() { return hasDoor; }

const cl_icd_dispatch& adaptedCalls() {
  // A first call makes the loader load its layers. If clmend is one, it must be installed as that.
  static const cl_icd_dispatch loader = [] {
    const cl_icd_dispatch table = dispatchOf(openLoader());
    cl_uint platforms = 0;
    table.clGetPlatformIDs(0, nullptr, &platforms);
    return table;
  }();
  std::call_once(installation, installOver, loader);
  return calls;
}

} // namespace clmend
