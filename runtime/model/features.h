#pragma once

#include "model/profile.h"

#include <span>

namespace clmend {

/// Something of OpenCL C that a program can use and a target can lack. Its name is that of the
/// capability which gives it. Lists of names are separated by spaces.
struct Feature {
  std::string_view name;
  std::string_view description;
  /// Other capabilities that give it.
  std::string_view aliases = {};
  /// The first OpenCL C in which a capability gives it.
  int dialect = 100;
  /// The version of OpenCL from which it takes no capability; 0 if there is none.
  int coreSince = 0;
  /// For an assembly language: the macros by which a compiler for that machine is known.
  std::string_view machine = {};
  /// The macros under which Clang declares its types and functions.
  std::string_view declaredBy = {};
  /// The feature that comes with it wherever it is offered.
  std::string_view extends = {};
  /// Where clmend supplies it, hosts and kernels are told that the device has it. Otherwise a
  /// kernel with its own fallback keeps that, unless the feature is offered.
  bool isAnnounced = false;

  bool isExtension() const { return name.starts_with("cl_"); }
  bool isNativeTo(const Profile& profile, int compiledDialect) const;
};

std::span<const Feature> knownFeatures();

/// Null for any other name.
const Feature* findFeature(std::string_view name);

/// All that a kernel needs to take such an image.
std::vector<std::string_view> featuresOf(ImageKind kind);

/// The assembly language of the profile's compiler; null if its macros do not tell.
const Feature* assemblerOf(const Profile& profile);

/// Capabilities that no source can ask for: the misaligned accesses that a device gets right.
namespace tolerance {
/// Those that the compiler takes to be aligned to less than 16 bytes. The others cost nothing more
/// once it is told.
inline constexpr std::string_view narrow = "unaligned_narrow";
/// All in global and constant memory.
inline constexpr std::string_view buffers = "unaligned_buffers";
/// Those of vectors whose lanes are aligned.
inline constexpr std::string_view vectors = "unaligned_vectors";
} // namespace tolerance

/// Throws Error for a slip in a known name. Other extensions are accepted.
void checkCapabilityName(const std::string& name);

namespace feature {
inline constexpr std::string_view fp64 = "cl_khr_fp64";
inline constexpr std::string_view fp16 = "cl_khr_fp16";
inline constexpr std::string_view integerDots = "cl_khr_integer_dot_product";
inline constexpr std::string_view byteStores = "cl_khr_byte_addressable_store";
inline constexpr std::string_view volumeWrites = "cl_khr_3d_image_writes";
inline constexpr std::string_view depthImages = "cl_khr_depth_images";
inline constexpr std::string_view readWriteImages = "__opencl_c_read_write_images";
inline constexpr std::string_view genericPointers = "__opencl_c_generic_address_space";
inline constexpr std::string_view programVariables = "__opencl_c_program_scope_global_variables";
inline constexpr std::string_view workGroupFunctions = "__opencl_c_work_group_collective_functions";
inline constexpr std::string_view subGroups = "cl_khr_subgroups";
inline constexpr std::string_view intelSubGroups = "cl_intel_subgroups";
inline constexpr std::string_view subGroupWidths = "cl_intel_required_subgroup_size";
inline constexpr std::string_view pipes = "__opencl_c_pipes";
inline constexpr std::string_view deviceEnqueue = "__opencl_c_device_enqueue";
inline constexpr std::string_view atomicCounters = "cl_ext_atomic_counters_32";
inline constexpr std::string_view wideAtomics = "cl_khr_int64_base_atomics";
inline constexpr std::string_view wideExtendedAtomics = "cl_khr_int64_extended_atomics";
inline constexpr std::string_view c11Atomics = "c11_atomics";
inline constexpr std::string_view acquireRelease = "c11_acquire_release";
inline constexpr std::string_view sequentialOrder = "c11_sequential_order";
inline constexpr std::string_view deviceScope = "c11_device_scope";
inline constexpr std::string_view inlineAssembly = "inline_assembly";
inline constexpr std::string_view inlinePtx = "inline_ptx";
inline constexpr std::string_view inlineGcn = "inline_gcn";
inline constexpr std::string_view inlineX86 = "inline_x86";
} // namespace feature

} // namespace clmend
