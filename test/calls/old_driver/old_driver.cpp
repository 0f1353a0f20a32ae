// A driver of OpenCL 1.1: the one in OLD_DRIVER, with all that is newer taken out of its table.
// OLD_ENTRIES is `null` for a table with null entries, or `short` for one that other data follows.
#include <CL/cl_icd.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <string_view>
#include <sys/mman.h>
#include <unistd.h>

namespace {

cl_icd_dispatch real;

void* realLibrary() {
  static void* library = dlopen(std::getenv("OLD_DRIVER"), RTLD_NOW);
  return library;
}

void* findReal(const char* name) {
  return reinterpret_cast<void* (*)(const char*)>(
      dlsym(realLibrary(), "clGetExtensionFunctionAddress"))(name);
}

cl_int answerText(std::string_view text, std::size_t size, void* value, std::size_t* needed) {
  if (value && size <= text.size())
    return CL_INVALID_VALUE;
  if (value)
    std::memcpy(value, text.data(), text.size() + 1);
  if (needed)
    *needed = text.size() + 1;
  return CL_SUCCESS;
}

/// The query knows no name past `last`.
template <auto query, cl_uint last>
void forgetNames(cl_icd_dispatch& table) {
  table.*query = [](auto handle, cl_uint name, auto... answer) {
    return name > last ? CL_INVALID_VALUE : (real.*query)(handle, name, answer...);
  };
}

void age(cl_icd_dispatch& table) {
  real = table;
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  const std::uintptr_t skipped = reinterpret_cast<std::uintptr_t>(&table) % page;
  mprotect(reinterpret_cast<char*>(&table) - skipped, skipped + sizeof table,
           PROT_READ | PROT_WRITE);
  auto** entries = reinterpret_cast<void**>(&table);
  std::fill(entries + offsetof(cl_icd_dispatch, clCreateSubDevices) / sizeof(void*),
            entries + offsetof(cl_icd_dispatch, clSetContextDestructorCallback) / sizeof(void*) + 1,
            std::getenv("OLD_ENTRIES") == std::string_view("short") ? &real : nullptr);

  table.clGetPlatformInfo = [](cl_platform_id platform, cl_uint name, auto... answer) {
    if (name == CL_PLATFORM_VERSION)
      return answerText("OpenCL 1.1 old", answer...);
    return name > CL_PLATFORM_EXTENSIONS && name != CL_PLATFORM_ICD_SUFFIX_KHR
               ? CL_INVALID_VALUE
               : real.clGetPlatformInfo(platform, name, answer...);
  };
  table.clGetDeviceInfo = [](cl_device_id device, cl_uint name, auto... answer) {
    if (name == CL_DEVICE_VERSION || name == CL_DEVICE_OPENCL_C_VERSION)
      return answerText(name == CL_DEVICE_VERSION ? "OpenCL 1.1 old" : "OpenCL C 1.1 old",
                        answer...);
    return name > CL_DEVICE_OPENCL_C_VERSION ? CL_INVALID_VALUE
                                             : real.clGetDeviceInfo(device, name, answer...);
  };
  table.clCreateBuffer = [](cl_context context, cl_mem_flags flags, std::size_t size, void* bytes,
                            cl_int* status) {
    constexpr cl_mem_flags invalid = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    return real.clCreateBuffer(context, flags >= CL_MEM_HOST_WRITE_ONLY ? invalid : flags, size,
                               bytes, status);
  };
  // PoCL has left this older call unimplemented.
  table.clEnqueueWaitForEvents = [](auto... arguments) {
    return real.clEnqueueBarrierWithWaitList(arguments..., nullptr);
  };
  forgetNames<&cl_icd_dispatch::clGetCommandQueueInfo, CL_QUEUE_PROPERTIES>(table);
  forgetNames<&cl_icd_dispatch::clGetEventProfilingInfo, CL_PROFILING_COMMAND_END>(table);
  forgetNames<&cl_icd_dispatch::clGetImageInfo, CL_IMAGE_DEPTH>(table);
  forgetNames<&cl_icd_dispatch::clGetKernelInfo, CL_KERNEL_PROGRAM>(table);
  forgetNames<&cl_icd_dispatch::clGetMemObjectInfo, CL_MEM_OFFSET>(table);
  forgetNames<&cl_icd_dispatch::clGetProgramInfo, CL_PROGRAM_BINARIES>(table);
  forgetNames<&cl_icd_dispatch::clGetSamplerInfo, CL_SAMPLER_FILTER_MODE>(table);
}

cl_int listPlatforms(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  const cl_int status = reinterpret_cast<decltype(&listPlatforms)>(
      findReal("clIcdGetPlatformIDsKHR"))(capacity, platforms, count);
  if (status == CL_SUCCESS && platforms && !real.clGetPlatformInfo)
    age(**reinterpret_cast<cl_icd_dispatch**>(platforms[0]));
  return status;
}

} // namespace

extern "C" __attribute__((visibility("default"))) void*
clGetExtensionFunctionAddress(const char* name) {
  if (name == std::string_view("clGetPlatformInfo"))
    return dlsym(realLibrary(), name) ? dlsym(realLibrary(), name) : findReal(name);
  return name == std::string_view("clIcdGetPlatformIDsKHR") ? reinterpret_cast<void*>(listPlatforms)
                                                            : findReal(name);
}
