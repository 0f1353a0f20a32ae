/* The C API of clmend. The same library exports the OpenCL API: link it in place of the loader.
 *
 * Every function may be called from any thread. Each `char*` that comes back is the caller's, to be
 * given to clmend_free. `log` and `status` may be NULL. */
#ifndef CLMEND_CLMEND_H
#define CLMEND_CLMEND_H

#include <CL/cl.h>
#include <stddef.h>

#define CLMEND_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* One source, rewritten for several targets: the bytes that `clmend bundle` writes. */
typedef struct clmend_bundle {
  const void* data;
  size_t size;
} clmend_bundle;

typedef enum clmend_support { CLMEND_MISSING, CLMEND_SUPPLIED, CLMEND_NATIVE } clmend_support;

typedef enum clmend_info {
  /* The name of the profile that the source was fitted to. */
  CLMEND_INFO_TARGET,
  /* The rewrites that the driver's source went through, with a comma between them. */
  CLMEND_INFO_REWRITES,
  /* Where each of them applied and why, as Clang would print it. */
  CLMEND_INFO_DIAGNOSTICS
} clmend_info;

CLMEND_API const char* clmend_version(void);

/* "CL_INVALID_VALUE" for -30; "CL_UNKNOWN_ERROR" for a code without a name. Not to be freed. */
CLMEND_API const char* clmend_error_name(cl_int code);

/* The device's profile as JSON, in the form that `--target` reads. NULL on failure. */
CLMEND_API char* clmend_device_profile(cl_device_id device, cl_int* status);

/* Whether the device has a capability, such as "image3d" or "cl_khr_fp64", or clmend supplies it.
 */
CLMEND_API clmend_support clmend_device_support(cl_device_id device, const char* capability,
                                                cl_int* status);

/* These create a program and build it for `device`, or for all of the context's devices if that is
 * NULL. On failure they return NULL, and `*log` says why; otherwise `*log` is the driver's. */

/* Fits `source` to the device, which takes the clmend executable. */
CLMEND_API cl_program clmend_build_source(cl_context context, cl_device_id device,
                                          const char* source, const char* options, char** log,
                                          cl_int* status);

/* Builds the variant that makes the most of the device, with `options` after those that it was made
 * with. If none fits, the status is CL_BUILD_PROGRAM_FAILURE and `*log` says what the device lacks
 * for each. It needs no clmend executable. */
CLMEND_API cl_program clmend_build_bundle(cl_context context, cl_device_id device,
                                          const clmend_bundle* bundle, const char* options,
                                          char** log, cl_int* status);

CLMEND_API cl_program clmend_build_bundle_file(cl_context context, cl_device_id device,
                                               const char* path, const char* options, char** log,
                                               cl_int* status);

/* About the last build of a program, by these functions or by clBuildProgram. NULL on failure. */
CLMEND_API char* clmend_program_info(cl_program program, clmend_info what, cl_int* status);

CLMEND_API void clmend_free(char* text);

#ifdef __cplusplus
}
#endif

#endif
