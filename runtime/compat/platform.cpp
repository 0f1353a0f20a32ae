#include "compat/platform.h"

#include "icd/handle_table.h"
#include "icd/info.h"
#include "model/profile.h"

#include <link.h>
#include <span>

namespace clmend {
namespace {

std::atomic<const Platform*> recentPlatform;

/// By cl_khr_icd, every object starts with a pointer to its driver's table.
const void* const* tableOf(const void* object) {
  return *static_cast<const void* const* const*>(object);
}

/// The program or library that has the address in a segment with these permissions; null if none.
const void* objectHolding(const void* address, ElfW(Word) permissions) {
  struct Search {
    ElfW(Addr) address;
    ElfW(Word) permissions;
    const void* found = nullptr;
  } search{reinterpret_cast<ElfW(Addr)>(address), permissions};
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t, void* state) {
        Search& search = *static_cast<Search*>(state);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
          if (segment.p_type == PT_LOAD && (segment.p_flags & search.permissions) &&
              search.address - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
            search.found = object->dlpi_phdr;
        return int{search.found != nullptr};
      },
      &search);
  return search.found;
}

/// A table states no length, and a driver may have working entries of a later version than it
/// claims. So past its own, the table is taken to go on while it holds only code or null. That code
/// must be the driver's: an exported function's entry may have been bound to the loader's of the
/// same name, which would call it for ever.
Platform::Slots slotsIn(const void* const* table, int version) {
  const bool isStatic = objectHolding(static_cast<const void*>(table), PF_R);
  const void* own = objectHolding(table[slotOf<&Api::clCreateContext>()], PF_X);
  Platform::Slots slots;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const bool isClaimed = versionOfSlot(slot) <= version;
    if (!isClaimed && isStatic && !objectHolding(static_cast<const void*>(table + slot), PF_R))
      break;
    const void* owner = isClaimed ? own : objectHolding(table[slot], PF_X);
    if (!isClaimed && table[slot] && !owner)
      break;
    slots[slot] = table[slot] && owner == own;
  }
  return slots;
}

template <typename Query, typename Handle>
cl_platform_id platformOfChild(Query query, Handle handle, cl_uint contextName) {
  return platformOf(ask<cl_context>(query, handle, contextName));
}

} // namespace

cl_platform_id platformOf(cl_device_id device) {
  return ask<cl_platform_id>(bareDriver().clGetDeviceInfo, device, CL_DEVICE_PLATFORM);
}

cl_platform_id platformOf(cl_context context) {
  return platformOf(
      askList<cl_device_id>(bareDriver().clGetContextInfo, context, CL_CONTEXT_DEVICES).at(0));
}

cl_platform_id platformOf(cl_command_queue queue) {
  return platformOf(ask<cl_device_id>(bareDriver().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE));
}

cl_platform_id platformOf(cl_mem memory) {
  return platformOfChild(bareDriver().clGetMemObjectInfo, memory, CL_MEM_CONTEXT);
}

cl_platform_id platformOf(cl_sampler sampler) {
  return platformOfChild(bareDriver().clGetSamplerInfo, sampler, CL_SAMPLER_CONTEXT);
}

cl_platform_id platformOf(cl_program program) {
  return platformOfChild(bareDriver().clGetProgramInfo, program, CL_PROGRAM_CONTEXT);
}

cl_platform_id platformOf(cl_kernel kernel) {
  return platformOfChild(bareDriver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT);
}

cl_platform_id platformOf(cl_event event) {
  return platformOfChild(bareDriver().clGetEventInfo, event, CL_EVENT_CONTEXT);
}

const Platform& Platform::of(cl_platform_id handle) {
  auto& platforms = HandleTable<cl_platform_id, const Platform>::get();
  if (!platforms.find(handle)) {
    static std::mutex& adding = *new std::mutex;
    const std::scoped_lock lock(adding);
    if (!platforms.find(handle))
      platforms.add(handle, std::make_shared<const Platform>(handle));
  }
  const Platform* platform = platforms.find(handle).get();
  recentPlatform = platform;
  return *platform;
}

const Platform* Platform::recent(const void* object) {
  const Platform* platform = recentPlatform;
  return platform && platform->table_ && platform->table_ == tableOf(object) ? platform : nullptr;
}

Platform::Platform(cl_platform_id handle)
    : version_(parseVersion(askText(bareDriver().clGetPlatformInfo, handle, CL_PLATFORM_VERSION))) {
  if (!handle || !contains(askText(bareDriver().clGetPlatformInfo, handle, CL_PLATFORM_EXTENSIONS),
                           "cl_khr_icd"))
    return;
  // From version 2 of that extension the first entry is a tag, and the loader has its own table.
  const void* const* table = tableOf(handle);
  if (!table || (table[0] && !objectHolding(table[0], PF_X)))
    return;
  table_ = table;
  slots_ = slotsIn(table, version_);
}

int versionOfSlot(size_t slot) {
  constexpr std::pair<size_t, int> firstEntries[] = {
      {offsetof(Api, clCreateBufferWithProperties), 300},
      {offsetof(Api, clSetProgramReleaseCallback), 220},
      {offsetof(Api, clCloneKernel), 210},
      {offsetof(Api, clCreateCommandQueueWithProperties), 200},
      {offsetof(Api, clCreateSubDevices), 120},
      {offsetof(Api, clSetEventCallback), 110}};
  for (const auto& [offset, version] : firstEntries)
    if (slot * sizeof(void*) >= offset)
      return version;
  return 100;
}

} // namespace clmend
