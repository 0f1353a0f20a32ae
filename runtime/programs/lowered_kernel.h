#pragma once

#include "device/commands.h"
#include "images/image.h"
#include "programs/program.h"

#include <list>

namespace clmend {

/// The work sizes of clEnqueueNDRangeKernel.
struct Range {
  cl_uint dimensions;
  const size_t* offset;
  const size_t* global;
  const size_t* local;
};

struct Launch {
  cl_command_queue queue;
  Range range;
  cl_uint waitCount;
  const cl_event* waitList;
  cl_event* event;
  cl_command_type type = CL_COMMAND_NDRANGE_KERNEL;
};

/// A kernel that takes images or samplers. It remembers the host's arguments, and at a launch gives
/// them to the variant that suits them.
class LoweredKernel {
public:
  LoweredKernel(cl_kernel handle, std::string name, const Manifest::Kernel& signature,
                Build& build);

  cl_int setArgument(cl_uint index, size_t size, const void* value);
  cl_int setSharedPointer(cl_uint index, const void* pointer);
  cl_int setExecInfo(cl_kernel_exec_info name, size_t size, const void* value);
  void copyArguments(LoweredKernel& original);

  cl_int launch(const Launch& launch);

private:
  struct Argument {
    const Manifest::Argument* lowered = nullptr;
    /// When it was last changed; 0 if never.
    std::uint64_t stamp = 0;
    /// A plain argument. Local memory has a size and no bytes.
    size_t size = 0;
    std::string bytes;
    std::optional<const void*> sharedPointer;
    /// An image, emulated or not.
    cl_mem image = nullptr;
    std::shared_ptr<const Image> emulated;
    cl_sampler sampler = nullptr;
    cl_uint samplerCode = 0;
  };

  /// The driver's kernel for one variant.
  struct Instance {
    VariantKey key;
    Owned<cl_kernel> kernel;
    Form form;
    /// It has the arguments up to this stamp.
    std::uint64_t stamp = 0;
  };

  void setImage(Argument& argument, size_t size, const void* value);
  void setSampler(Argument& argument, size_t size, const void* value);
  bool suitsDriverAlone() const;
  bool needsStaging(const Argument& argument) const;
  VariantKey currentKey() const;
  Instance& currentInstance();
  void update(Instance& instance);
  void launchStaged(const Launch& launch);

  cl_kernel handle_;
  std::string name_;
  Build& build_;
  cl_context context_;
  Form fullestForm_;

  std::mutex mutex_;
  std::vector<Argument> arguments_;
  std::map<cl_kernel_exec_info, std::string> execInfo_;
  std::uint64_t clock_ = 0;
  std::list<Instance> instances_;
  /// Null once a change of image or sampler may call for another variant.
  Instance* current_ = nullptr;
};

} // namespace clmend
