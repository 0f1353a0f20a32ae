// Extension functions that take a kernel or an image. Hosts call them through the driver's own
// pointers, so clmend hands out its own in their place.
#include "launches/calls.h"
#include "launches/converted_arguments.h"
#include "launches/shared_pointers.h"
#include "launches/sub_buffers.h"
#include "model/settings.h"

#include <algorithm>
#include <utility>

// A stand-in's parameters may be plain words, where the host's prototype has exact types.
#ifdef __clang__
#define CLMEND_ANY_PROTOTYPE [[clang::no_sanitize("function")]]
#else
#define CLMEND_ANY_PROTOTYPE
#endif

namespace clmend {
namespace {

/// Stands in for functions of one type, and calls `adapt(function, arguments...)`. Each platform
/// has its own function, and a plain pointer carries no state, so there is a row of stand-ins.
template <auto adapt, typename... Parameters>
class Hook {
public:
  /// Null, which hides the function, if the row is full.
  static void* over(void* function) { return take(function, std::make_index_sequence<rowSize>()); }

private:
  static constexpr size_t rowSize = 16;
  static inline std::array<std::atomic<void*>, rowSize> functions;

  template <size_t slot>
  CLMEND_ANY_PROTOTYPE static cl_int call(Parameters... arguments) {
    return adapt(reinterpret_cast<cl_int (*)(Parameters...)>(functions[slot].load()), arguments...);
  }

  template <size_t... slots>
  static void* take(void* function, std::index_sequence<slots...>) {
    constexpr std::array standIns{&call<slots>...};
    for (size_t slot = 0; slot < rowSize; ++slot)
      if (void* held = nullptr;
          functions[slot].compare_exchange_strong(held, function) || held == function)
        return reinterpret_cast<void*>(standIns[slot]);
    return nullptr;
  }
};

/// Any integer or pointer argument, which each fill one register or stack slot.
template <size_t>
using Word = void*;

template <auto adapt, size_t... positions>
constexpr auto hookOfWords(std::index_sequence<positions...>) {
  return &Hook<adapt, Word<positions>...>::over;
}

/// For a function whose other arguments clmend only passes on.
template <auto adapt, size_t arity>
constexpr auto wordHook = hookOfWords<adapt>(std::make_index_sequence<arity>());

/// Revision 0.9.5 of cl_khr_command_buffer put a list of properties third, so these take the longer
/// form and look for memory objects where either has them. The shorter form ignores its extra word.
template <size_t objects, bool isForImages>
constexpr auto recordTransfer = [](auto record, void* buffer, void* queue, auto... rest) {
  const std::array words{rest...};
  if (std::any_of(words.begin(), words.begin() + objects + 1,
                  [](void* word) { return shiftOf(static_cast<cl_mem>(word)) != 0; }))
    return CL_MISALIGNED_SUB_BUFFER_OFFSET;
  if (std::none_of(words.begin(), words.begin() + objects + 1,
                   [](void* word) { return !!Images::get().find(static_cast<cl_mem>(word)); }))
    return record(buffer, queue, rest...);
  if (!isForImages)
    return CL_INVALID_MEM_OBJECT;
  return guarded([] {
    failWith(CL_INVALID_OPERATION, "a command buffer cannot copy or fill an emulated image");
  });
};

constexpr auto recordLaunch = [](auto record, void* buffer, void* queue, void* properties,
                                 void* handle, auto... rest) {
  const auto use = [&](void* kernel) { return record(buffer, queue, properties, kernel, rest...); };
  const bool isMutable = std::array{rest...}.back() != nullptr;
  return guarded([&] {
    if (!queue && SplitKernels::get().find(static_cast<cl_kernel>(handle)))
      failWith(CL_INVALID_OPERATION,
               "a command buffer needs a queue for a kernel whose program was "
               "built for each device apart");
    cl_kernel part = partFor(static_cast<cl_kernel>(handle), static_cast<cl_command_queue>(queue));
    if (const HostKernel* kernel = HostKernel::find(static_cast<cl_kernel>(handle));
        kernel && kernel->isOnlyForRefits(part))
      failWith(CL_INVALID_OPERATION, "a command buffer cannot hold kernel '" + nameOfKernel(part) +
                                         "', which must be refitted for its launches");
    if (const auto converted = ConvertedKernels::get().find(part);
        converted && !converted->isEmpty())
      failWith(CL_INVALID_OPERATION,
               "a command buffer cannot give an emulated image to a kernel that was not rewritten");
    return route(
        part, [&](LoweredKernel& kernel) { return kernel.record(use, isMutable); },
        [&] { return use(part); });
  });
};

constexpr auto askAboutLaunch = [](auto query, void* queue, void* handle, auto... rest) {
  const auto use = [&](void* kernel) { return query(queue, kernel, rest...); };
  return guarded([&] {
    cl_kernel part = partFor(static_cast<cl_kernel>(handle), static_cast<cl_command_queue>(queue));
    return route(
        part, [&](LoweredKernel& kernel) { return kernel.queryWithArguments(use); },
        [&] { return use(part); });
  });
};

constexpr auto makeMipmap = [](auto make, void* queue, void* from, void* to, auto... rest) {
  if (!Images::get().find(static_cast<cl_mem>(from)) &&
      !Images::get().find(static_cast<cl_mem>(to)))
    return make(queue, from, to, rest...);
  return guarded([] { failWith(CL_INVALID_OPERATION, "an emulated image has no mipmaps"); });
};

constexpr auto pointerHook = &Hook<setPointerArgument, cl_kernel, cl_uint, const void*>::over;

constexpr std::pair<std::string_view, void* (*)(void*)> hooks[] = {
    {"clCommandCopyBufferKHR", wordHook<recordTransfer<2, false>, 12>},
    {"clCommandCopyBufferRectKHR", wordHook<recordTransfer<2, false>, 16>},
    {"clCommandCopyBufferToImageKHR", wordHook<recordTransfer<2, true>, 12>},
    {"clCommandCopyImageKHR", wordHook<recordTransfer<2, true>, 12>},
    {"clCommandCopyImageToBufferKHR", wordHook<recordTransfer<2, true>, 12>},
    {"clCommandFillBufferKHR", wordHook<recordTransfer<1, false>, 12>},
    {"clCommandFillImageKHR", wordHook<recordTransfer<1, true>, 11>},
    {"clCommandNDRangeKernelKHR", wordHook<recordLaunch, 12>},
    {"clEnqueueGenerateMipmapIMG", wordHook<makeMipmap, 9>},
    {"clGetKernelSuggestedLocalWorkSize", wordHook<askAboutLaunch, 6>},
    {"clGetKernelSuggestedLocalWorkSizeINTEL", wordHook<askAboutLaunch, 6>},
    {"clGetKernelSuggestedLocalWorkSizeKHR", wordHook<askAboutLaunch, 6>},
    {"clSetKernelArgDevicePointerEXT",
     &Hook<setPointerArgument, cl_kernel, cl_uint, cl_ulong>::over},
    {"clSetKernelArgMemPointerINTEL", pointerHook},
    {"clSetKernelArgSVMPointerARM", pointerHook},
    {"clSetKernelExecInfoARM", &Hook<setExecInfo, cl_kernel, cl_uint, size_t, const void*>::over}};

const cl_icd_dispatch* adapted = nullptr;

} // namespace

void* standInFor(const char* wanted, void* function) {
  // The driver has no such function if the extension is clmend's.
  if (wanted && std::string_view(wanted) == "clGetKernelSubGroupInfoKHR" &&
      !settings().offer.empty())
    return reinterpret_cast<void*>(adapted->clGetKernelSubGroupInfoKHR);
  if (!wanted || !function)
    return function;
  for (const auto& [name, over] : hooks)
    if (name == wanted)
      return over(function);
  // Some functions of the dispatch table can be had this way too.
#define CLMEND_FUNCTION(name, arity)                                                               \
  if (adapted->name != driver().name && std::string_view(#name) == wanted)                         \
    return reinterpret_cast<void*>(adapted->name);
#include "icd/api_functions.def"
#undef CLMEND_FUNCTION
  return function;
}

void installExtensionCalls(cl_icd_dispatch& calls) {
  adapted = &calls;
  calls.clGetExtensionFunctionAddress = [](const char* name) {
    return standInFor(name, driver().clGetExtensionFunctionAddress(name));
  };
  calls.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return standInFor(name, driver().clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

} // namespace clmend
