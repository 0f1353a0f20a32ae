#include "compat/platform.h"

#include "icd/handle_table.h"
#include "icd/info.h"
#include "model/profile.h"

#include <cstddef>
#include <link.h>
#include <span>

namespace clmend {
namespace {

constexpr size_t slotsOf30 = offsetof(Api, clSetContextDestructorCallback) / sizeof(void*) + 1;

std::atomic<const Platform*> recentPlatform;

/// By cl_khr_icd, every object starts with a pointer to its driver's table.
const void* const* tableOf(const void* object) {
  return *static_cast<const void* const* const*>(object);
}

/// Whether the address is in a segment, with these permissions, of the program or a library.
bool isLoaded(const void* address, ElfW(Word) permissions) {
  const auto holds = [&](const dl_phdr_info& object) {
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum))
      if (segment.p_type == PT_LOAD && (segment.p_flags & permissions) &&
          reinterpret_cast<ElfW(Addr)>(address) - object.dlpi_addr - segment.p_vaddr <
              segment.p_memsz)
        return true;
    return false;
  };
  using Test = decltype(holds);
  return dl_iterate_phdr([](dl_phdr_info* object, size_t,
                            void* test) { return int{(*static_cast<Test*>(test))(*object)}; },
                         const_cast<void*>(static_cast<const void*>(&holds)));
}

/// A table states no length, and a driver may have working entries of a later version than it
/// claims. So past its own, the table is taken to go on while it holds only code or null.
size_t lengthOf(const void* const* table, int version) {
  const bool isStatic = isLoaded(static_cast<const void*>(table), PF_R);
  const auto isEntry = [&](size_t slot) {
    return versionOfSlot(slot) <= version ||
           ((!isStatic || isLoaded(static_cast<const void*>(table + slot), PF_R)) &&
            (!table[slot] || isLoaded(table[slot], PF_X)));
  };
  size_t length = 0;
  while (length < slotsOf30 && isEntry(length))
    ++length;
  return length;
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
  if (!table || (table[0] && !isLoaded(table[0], PF_X)))
    return;
  table_ = table;
  length_ = lengthOf(table, version_);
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
