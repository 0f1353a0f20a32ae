#include "model/capabilities.h"

#include "support/error.h"

namespace clmend {
namespace {

constexpr Capability capabilities[] = {
    {"image1d", "1D images", lowerImagesName},
    {"image1d_buffer", "1D buffer images", lowerImagesName},
    {"image1d_array", "1D image arrays", lowerImagesName},
    {"image2d", "2D images", lowerImagesName},
    {"image2d_array", "2D image arrays", lowerImagesName},
    {"image3d", "3D images", lowerImagesName},
    {capability::volumeWrites, "3D image writes", lowerImagesName},
    {capability::depthImages, "depth images", lowerImagesName},
    {capability::readWriteImages, "read-write images", lowerImagesName},
    {capability::genericPointers, "generic pointers", "infer-address-spaces"},
    {capability::workGroupFunctions, "work-group functions", "supply-work-group-functions"},
    {capability::atomicCounters, "atomic counters", "lower-atomic-counters"},
    {"cl_amd_media_ops", "AMD media operations", "supply-vendor-builtins"},
    {"cl_amd_media_ops2", "AMD bit-field operations", "supply-vendor-builtins"},
    {"cl_arm_integer_dot_product_int8", "Arm integer dot products", "supply-vendor-builtins"},
    {capability::fp64, "double precision", ""},
    {capability::fp16, "half-precision arithmetic", ""},
    {"cl_khr_int64_base_atomics", "64-bit atomics", ""},
    {"cl_khr_byte_addressable_store", "byte stores", ""},
    {"cl_khr_subgroups", "sub-groups", ""},
    {"__opencl_c_pipes", "pipes", ""},
    {"__opencl_c_device_enqueue", "device-side enqueue", ""},
    {capability::programVariables, "writable program-scope variables", ""},
    {capability::inlineAssembly, "inline assembly", ""},
};

/// A real extension that looks like a slip for a known one.
constexpr std::string_view lookalike = "cl_ext_atomic_counters_64";

} // namespace

std::span<const Capability> knownCapabilities() { return capabilities; }

void checkCapabilityName(const std::string& name) {
  NameSet known;
  for (const Capability& capability : capabilities)
    known.emplace(capability.name);
  if (known.contains(name) || name == lookalike)
    return;
  const bool isOpenEnded = name.starts_with("cl") || name.starts_with("__opencl_c_");
  if (isOpenEnded)
    std::erase_if(known, [&](const std::string& other) { return editDistance(name, other) > 2; });
  if (!isOpenEnded || !known.empty())
    throw Error(unknownName("capability", name, known));
}

Profile announced(Profile profile, const NameSet& disabledRewrites) {
  // Other capabilities stay unannounced, so that a kernel with its own fallback keeps it.
  for (const Capability& capability : capabilities)
    if (capability.supplier == lowerImagesName || capability.name == capability::atomicCounters)
      if (!disabledRewrites.contains(capability.supplier))
        profile.capabilities.emplace(capability.name);
  return profile;
}

} // namespace clmend
