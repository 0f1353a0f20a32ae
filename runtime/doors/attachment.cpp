#include "doors/attachment.h"

#include "compat/compat.h"
#include "device/calls.h"
#include "device/tool.h"
#include "icd/loader.h"
#include "images/calls.h"
#include "launches/calls.h"
#include "model/cures.h"
#include "model/rewrites.h"
#include "model/settings.h"
#include "programs/calls.h"
#include "support/files.h"

#include <atomic>
#include <dlfcn.h>
#include <mutex>

namespace clmend {
namespace {

std::atomic<bool> hasDoor;
std::atomic<bool> isLayer;
std::once_flag installation;
cl_icd_dispatch calls;

void installOver(const cl_icd_dispatch& below) {
  standOn(below);
  calls = driver();
  for (const auto install :
       {installDeviceCalls, installEventCalls, installImageCalls, installImageCommands,
        installImportCalls, installSamplerCalls, installProgramCalls, installKernelCreation,
        installKernelCalls, installSubBufferCalls, installAllocationErrors, installExtensionCalls})
    install(calls);
  if (settings().enables(rewrite::zeroMemory))
    installZeroedMemory(calls);
  if (!applies(cure::supplyNewerCalls))
    withholdNewerCalls(calls);
}

/// A host that is linked to one copy may be started by another's `clmend run`.
bool linkedCopyIsAttached() {
  const auto ask = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "clmend_is_attached"));
  return ask && ask();
}

void tellWatcher() {
  if (const auto tell = reinterpret_cast<void (*)()>(dlsym(RTLD_DEFAULT, "clmend_tell_watcher")))
    tell();
  else
    dlerror(); // The host must not find this failure.
}

/// The adapted calls, and for the rest those of a second loader, which has its own platforms.
cl_icd_dispatch adaptedOver(cl_icd_dispatch table) {
#define CLMEND_FUNCTION(name, arity)                                                               \
  if (calls.name != bareDriver().name)                                                             \
    table.name = calls.name;
#include "icd/api_functions.def"
#undef CLMEND_FUNCTION
  return table;
}

} // namespace

std::optional<cl_icd_dispatch> attach(Door door, const cl_icd_dispatch& below) {
  if (!environmentVariable(bypassVariable).empty())
    return std::nullopt;
  // A program may bring a second loader. Below a layer, no call comes back up through that one.
  if (isLayer && door == Door::Layer)
    return adaptedOver(below);
  if (linkedCopyIsAttached() || hasDoor.exchange(true))
    return std::nullopt;
  std::call_once(installation, installOver, below);
  isLayer = door == Door::Layer;
  tellWatcher();
  return calls;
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
