#include "icd/loader.h"

#include <cstdlib>
#include <dlfcn.h>
#include <string>
#include <vector>

namespace clmend {
namespace {

constexpr const char* loaderName = "libOpenCL.so.1";

void* openIfReal(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  return library && !dlsym(library, "clmend_front") ? library : nullptr;
}

std::vector<std::string> searchPath() {
  void* program = dlopen(nullptr, RTLD_LAZY);
  Dl_serinfo size{};
  dlinfo(program, RTLD_DI_SERINFOSIZE, &size);
  std::vector<Dl_serinfo> storage(size.dls_size / sizeof size + 1, size);
  dlinfo(program, RTLD_DI_SERINFO, storage.data());
  const Dl_serpath* entries = storage[0].dls_serpath;
  std::vector<std::string> folders;
  folders.reserve(size.dls_cnt);
  for (unsigned index = 0; index < size.dls_cnt; ++index)
    folders.emplace_back(entries[index].dls_name);
  return folders;
}

} // namespace

void* openLoader() {
  const char* chosen = secure_getenv(loaderVariable);
  if (void* loader = openIfReal(chosen && *chosen ? chosen : loaderName))
    return loader;
  // The loader's name finds clmend's stand-in for it, so each folder is tried by path.
  for (const std::string& folder : searchPath())
    if (void* loader = openIfReal(folder + "/" + loaderName))
      return loader;
  return nullptr;
}

} // namespace clmend
