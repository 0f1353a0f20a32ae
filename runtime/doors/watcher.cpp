// Says so when a process of `clmend run` uses OpenCL without the runtime. `run` can check only the
// loader that its program is linked to, not what that opens or starts. This is an auditor of the
// dynamic linker (rtld-audit(7)), so it has a namespace of its own and needs only the C library.
#include "doors/watcher.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace {

/// The dynamic linker calls an auditor under its own lock.
struct {
  bool isAttached = false;
  bool hasWarned = false;
  /// The process that loaded a driver, which its forks did not.
  pid_t driverUser = 0;
  /// The path of a loader that has no layers, or "".
  char deafLoader[PATH_MAX] = "";
} watched;

void warnOnce(const char* cause, const char* library) {
  if (watched.hasWarned || getenv("CLMEND_BYPASS"))
    return;
  watched.hasWarned = true;
  dprintf(STDERR_FILENO, "clmend: warning: OpenCL calls of '%s' are not adapted: %s%s\n",
          program_invocation_name, cause, library);
}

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

__attribute__((destructor)) void warnAtExit() {
  if (watched.driverUser == getpid() && !watched.isAttached)
    warnOnce("its loader did not take the layer in OPENCL_LAYERS", "");
}

} // namespace

#pragma GCC visibility push(default)

extern "C" unsigned la_version(unsigned version) {
  return version < LAV_CURRENT ? version : LAV_CURRENT;
}

extern "C" char* la_objsearch(const char* name, uintptr_t*, unsigned) {
  watched.isAttached |= strcmp(name, clmend::attachmentSign) == 0;
  return const_cast<char*>(name);
}

extern "C" unsigned la_objopen(link_map* library, Lmid_t, uintptr_t*) {
  if (*library->l_name == '\0' || !strchr(library->l_name, '/'))
    return 0;
  const auto warnOfLoader = [] {
    warnOnce("layers are ignored by its loader, ", watched.deafLoader);
  };
  // Where the cause is plain it is told at once, for the driver may yet crash.
  if (namesSymbol(*library, "clIcdGetPlatformIDsKHR")) {
    watched.driverUser = getpid();
    if (*watched.deafLoader && !watched.isAttached)
      warnOfLoader();
  } else if (strstr(library->l_name, "/libOpenCL") && !namesSymbol(*library, "clmend_front") &&
             namesSymbol(*library, "clGetPlatformIDs") &&
             fileLacksText(library->l_name, "OPENCL_LAYERS")) {
    snprintf(watched.deafLoader, sizeof watched.deafLoader, "%s", library->l_name);
    // It is a second loader, since the stand-in opens its own before it attaches.
    if (watched.isAttached && watched.driverUser != 0)
      warnOfLoader();
  }
  return 0;
}

#pragma GCC visibility pop
