// Says so when a process of `clmend run` uses OpenCL without the runtime. `run` can check only the
// loader that its program is linked to, not what that opens or starts. This is preloaded into every
// process, so it needs only the C library, replaces no function, and works only at exit. An auditor
// could warn sooner, but LD_AUDIT keeps programs with much thread-local storage from starting.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace {

bool isAttached = false;

bool holdsText(const void* bytes, size_t size, const char* text) {
  return bytes && memmem(bytes, size, text, strlen(text));
}

bool namesSymbol(const link_map& library, const char* name) {
  ElfW(Addr) names = 0;
  size_t size = 0;
  for (const ElfW(Dyn)* entry = library.l_ld; entry && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB)
      names = entry->d_un.d_ptr;
    if (entry->d_tag == DT_STRSZ)
      size = entry->d_un.d_val;
  }
  // Where the dynamic section is read-only, its addresses are not relocated.
  if (names != 0 && names < library.l_addr)
    names += library.l_addr;
  return holdsText(reinterpret_cast<const void*>(names), size, name);
}

bool fileLacksText(const char* path, const char* text) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return false;
  const size_t size = lseek(file, 0, SEEK_END);
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED)
    return false;
  const bool isLacking = !holdsText(bytes, size, text);
  munmap(bytes, size);
  return isLacking;
}

/// The stand-in's own loader has no layers either, and that is as it should be.
bool ignoresLayers(const link_map& library) {
  const char* own = getenv("CLMEND_LOADER");
  return strstr(library.l_name, "/libOpenCL") && !namesSymbol(library, "clmend_front") &&
         namesSymbol(library, "clGetPlatformIDs") &&
         !(isAttached && own && strcmp(own, library.l_name) == 0) &&
         fileLacksText(library.l_name, "OPENCL_LAYERS");
}

__attribute__((destructor)) void warnAtExit() {
  bool hasDriver = false;
  const char* deafLoader = nullptr;
  for (const link_map* library = _r_debug.r_map; library; library = library->l_next)
    if (ignoresLayers(*library))
      deafLoader = library->l_name;
    else if (strchr(library->l_name, '/'))
      hasDriver |= namesSymbol(*library, "clIcdGetPlatformIDsKHR");
  if (hasDriver && (deafLoader || !isAttached) && !getenv("CLMEND_BYPASS"))
    dprintf(STDERR_FILENO, "clmend: warning: OpenCL calls of '%s' are not adapted: %s%s\n",
            program_invocation_name,
            deafLoader ? "layers are ignored by its loader, "
                       : "its loader did not take the layer in OPENCL_LAYERS",
            deafLoader ? deafLoader : "");
}

} // namespace

extern "C" __attribute__((visibility("default"))) void clmend_tell_watcher() { isAttached = true; }
