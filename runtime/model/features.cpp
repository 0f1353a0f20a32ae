#include "model/features.h"

#include "model/sub_group_widths.h"
#include "support/error.h"

#include <algorithm>

namespace clmend {
namespace {

constexpr Feature ofSubGroups(std::string_view name, std::string_view description) {
  return {
      .name = name, .description = description, .declaredBy = name, .extends = feature::subGroups};
}

constexpr Feature features[] = {
    {.name = "image1d", .description = "1D images", .isAnnounced = true},
    {.name = "image1d_buffer", .description = "1D buffer images", .isAnnounced = true},
    {.name = "image1d_array", .description = "1D image arrays", .isAnnounced = true},
    {.name = "image2d", .description = "2D images", .isAnnounced = true},
    {.name = "image2d_array", .description = "2D image arrays", .isAnnounced = true},
    {.name = "image3d", .description = "3D images", .isAnnounced = true},
    {.name = feature::volumeWrites, .description = "3D image writes", .isAnnounced = true},
    {.name = feature::depthImages, .description = "depth images", .isAnnounced = true},
    {.name = feature::readWriteImages, .description = "read-write images", .isAnnounced = true},
    {.name = feature::genericPointers, .description = "generic pointers", .dialect = 200},
    {.name = feature::workGroupFunctions, .description = "work-group functions", .dialect = 200},
    {.name = feature::atomicCounters, .description = "atomic counters", .isAnnounced = true},
    {.name = "cl_khr_global_int32_base_atomics", .description = "32-bit atomics", .coreSince = 110},
    {.name = feature::c11Atomics, .description = "C11 atomics", .dialect = 200, .coreSince = 100},
    {.name = feature::acquireRelease,
     .description = "C11 acquire and release",
     .aliases = "__opencl_c_atomic_order_acq_rel",
     .dialect = 200},
    {.name = feature::sequentialOrder,
     .description = "C11 sequential consistency",
     .aliases = "__opencl_c_atomic_order_seq_cst",
     .dialect = 200},
    {.name = feature::deviceScope,
     .description = "C11 device scope",
     .aliases = "__opencl_c_atomic_scope_device",
     .dialect = 200},
    {.name = "cl_amd_media_ops", .description = "AMD media operations"},
    {.name = "cl_amd_media_ops2", .description = "AMD bit-field operations"},
    {.name = "cl_arm_integer_dot_product_int8", .description = "Arm integer dot products"},
    {.name = "cl_arm_integer_dot_product_accumulate_int8",
     .description = "Arm accumulating dot products"},
    {.name = "cl_arm_integer_dot_product_accumulate_saturate_int8",
     .description = "Arm saturating dot products"},
    {.name = feature::fp64, .description = "double precision"},
    {.name = feature::fp16,
     .description = "half-precision arithmetic",
     .declaredBy = feature::fp16},
    {.name = feature::integerDots,
     .description = "integer dot products",
     .declaredBy = "__opencl_c_integer_dot_product_input_4x8bit "
                   "__opencl_c_integer_dot_product_input_4x8bit_packed"},
    {.name = feature::wideAtomics,
     .description = "64-bit atomics",
     .declaredBy = feature::wideAtomics},
    {.name = feature::wideExtendedAtomics,
     .description = "64-bit atomics, extended",
     .declaredBy = feature::wideExtendedAtomics},
    {.name = feature::byteStores, .description = "byte stores", .coreSince = 110},
    {.name = feature::subGroups,
     .description = "sub-groups",
     .aliases = "__opencl_c_subgroups cl_intel_subgroups",
     .declaredBy = "cl_khr_subgroups __opencl_c_subgroups"},
    ofSubGroups("cl_khr_subgroup_extended_types", "sub-group functions of narrow types"),
    ofSubGroups("cl_khr_subgroup_shuffle", "sub-group shuffles"),
    ofSubGroups("cl_khr_subgroup_shuffle_relative", "relative sub-group shuffles"),
    ofSubGroups("cl_khr_subgroup_rotate", "sub-group rotations"),
    ofSubGroups("cl_khr_subgroup_ballot", "sub-group ballots"),
    ofSubGroups("cl_khr_subgroup_non_uniform_vote", "non-uniform sub-group votes"),
    ofSubGroups("cl_khr_subgroup_non_uniform_arithmetic", "non-uniform sub-group arithmetic"),
    ofSubGroups("cl_khr_subgroup_clustered_reduce", "clustered sub-group reductions"),
    ofSubGroups(feature::intelSubGroups, "Intel's shuffles and block reads"),
    ofSubGroups(feature::subGroupWidths, "sub-groups of a named width"),
    {.name = feature::pipes, .description = "pipes"},
    {.name = feature::deviceEnqueue, .description = "device-side enqueue"},
    {.name = feature::programVariables, .description = "writable program-scope variables"},
    {.name = feature::inlineAssembly, .description = "inline assembly"},
    {.name = feature::inlinePtx,
     .description = "inline assembly in PTX",
     .aliases = feature::inlineAssembly,
     .machine = "__NV_CL_C_VERSION __NVPTX__"},
    {.name = feature::inlineGcn,
     .description = "inline assembly for GCN",
     .aliases = feature::inlineAssembly,
     .machine = "__AMDGCN__"},
    {.name = feature::inlineX86,
     .description = "inline assembly for x86-64",
     .aliases = feature::inlineAssembly,
     .machine = "__x86_64__"},
};

/// Real extensions that look like slips for known ones.
constexpr std::string_view lookalikes[] = {"cl_ext_atomic_counters_64",
                                           "cl_khr_local_int32_base_atomics",
                                           "cl_arm_integer_dot_product_accumulate_int16"};

} // namespace

bool Feature::isNativeTo(const Profile& profile, int compiledDialect) const {
  if (compiledDialect < dialect)
    return false;
  // A profile that names no machine is taken at its word.
  if (const Feature* assembler = machine.empty() ? nullptr : assemblerOf(profile);
      assembler && assembler != this)
    return false;
  return profile.has(name) || (coreSince != 0 && profile.version >= coreSince) ||
         std::ranges::any_of(split(aliases, " "),
                             [&](const std::string& alias) { return profile.has(alias); });
}

std::span<const Feature> knownFeatures() { return features; }

const Feature* findFeature(std::string_view name) {
  const auto* found = std::ranges::find(features, name, &Feature::name);
  return found == std::end(features) ? nullptr : found;
}

std::vector<std::string_view> featuresOf(ImageKind kind) {
  constexpr std::array<std::string_view, shapeNames.size()> byShape = {
      "image1d",       "image1d_buffer", "image1d_array", "image2d",
      "image2d_array", "image3d",        "image2d",       "image2d_array"};
  std::vector<std::string_view> needed = {byShape[indexOf(kind.shape)]};
  if (kind.shape == Shape::Depth || kind.shape == Shape::DepthArray)
    needed.push_back(feature::depthImages);
  if (kind.shape == Shape::Volume && kind.access != Access::ReadOnly)
    needed.push_back(feature::volumeWrites);
  if (kind.access == Access::ReadWrite)
    needed.push_back(feature::readWriteImages);
  return needed;
}

const Feature* assemblerOf(const Profile& profile) {
  for (const Feature& feature : features)
    for (const std::string& macro : split(feature.machine, " "))
      if (profile.macros.contains(macro))
        return &feature;
  return nullptr;
}

void checkCapabilityName(const std::string& name) {
  NameSet known = {std::string(tolerance::narrow), std::string(tolerance::buffers),
                   std::string(tolerance::vectors)};
  for (const Feature& feature : features)
    known.emplace(feature.name);
  if (known.contains(name) || std::ranges::count(lookalikes, name) > 0)
    return;
  if (widthOfCapability(name))
    return;
  const bool isOpenEnded = name.starts_with("cl") || name.starts_with("__opencl_c_");
  if (isOpenEnded)
    std::erase_if(known, [&](const std::string& other) { return editDistance(name, other) > 2; });
  if (!isOpenEnded || !known.empty())
    throw Error(unknownName("capability", name, known));
}

} // namespace clmend
