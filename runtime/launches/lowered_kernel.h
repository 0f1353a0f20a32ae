#pragma once

#include "launches/image_arguments.h"

#include <functional>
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

  /// Hands the driver's kernel to the driver.
  cl_int enqueue(cl_kernel kernel) const;

  /// Makes `start(launch)` a step of `command`, which has the events.
  template <typename Start>
  void addTo(Command& command, Start start) const {
    command.step([&](cl_command_queue on, cl_uint count, const cl_event* waits, cl_event* step) {
      return start(Launch{on, range, count, waits, step, type});
    });
  }
};

/// A call on whichever of the driver's kernels stands for the host's.
using KernelUse = std::function<cl_int(cl_kernel)>;

/// A kernel with lowered or hidden arguments. It remembers the host's arguments, and at a launch
/// gives them to the variant that suits them.
class LoweredKernel {
public:
  LoweredKernel(cl_kernel handle, std::string name, const Manifest::Kernel& signature,
                Build& build);

  /// Whether the argument reaches the driver as the host gives it.
  bool takesAsGiven(cl_uint index) const;
  cl_int setArgument(cl_uint index, size_t size, const void* value);
  /// `set` gives a kernel the argument, and is kept for the variants.
  cl_int setPointer(cl_uint index, const KernelUse& set);
  cl_int setExecInfo(decltype(&clSetKernelExecInfo) set, cl_kernel_exec_info name, size_t size,
                     const void* value);
  void copyArguments(LoweredKernel& original);

  cl_int launch(const Launch& launch);
  /// Asks the variant that a launch would run, or the host's build while a lowered argument is
  /// unset. No argument is passed on, for the host may have released them.
  cl_int query(const KernelUse& question);
  /// The same for a query that needs every argument.
  cl_int queryWithArguments(const KernelUse& question);
  /// Has a command buffer record the launch.
  cl_int record(const KernelUse& recordLaunch, bool isMutable);

private:
  struct Argument {
    const Manifest::Argument* lowered = nullptr;
    /// When it was last changed; 0 if never.
    std::uint64_t stamp = 0;
    /// It was set while the spare was unchecked, so it is held as a plain one.
    bool isDeferred = false;
    /// A plain argument. Local memory has a size and no bytes.
    size_t size = 0;
    std::string bytes;
    KernelUse setPointer;
  };

  /// The driver's kernel for one variant.
  struct Instance {
    VariantKey key;
    Owned<cl_kernel> kernel;
    Form form;
    /// It has the arguments up to this stamp.
    std::uint64_t stamp = 0;
  };

  bool suitsDriverAlone() const;
  /// Also hands the deferred ones to `images_`.
  void requireArguments();
  VariantKey currentKey() const;
  Instance makeInstance(const VariantKey& key) const;
  Instance& instanceFor(const VariantKey& key);
  Instance& preparedInstance();
  void update(Instance& instance);
  void launchStaged(const Launch& launch);

  cl_kernel handle_;
  std::string name_;
  Build& build_;
  const Manifest::Kernel& signature_;

  std::mutex mutex_;
  std::vector<Argument> arguments_;
  ImageArguments images_;
  std::map<cl_kernel_exec_info, KernelUse> execInfo_;
  std::uint64_t clock_ = 0;
  std::list<Instance> instances_;
  /// Null once a changed argument may call for another variant.
  Instance* current_ = nullptr;
};

} // namespace clmend
