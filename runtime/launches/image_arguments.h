#pragma once

#include "device/commands.h"
#include "images/image.h"
#include "launches/variants.h"

#include <functional>

namespace clmend {

/// The images and samplers that the host has given one kernel.
class ImageArguments {
public:
  enum class Change : std::uint8_t { Nothing, Value, Variant };

  ImageArguments(cl_kernel handle, std::string name, const Manifest::Kernel& signature,
                 const Recipe& recipe);

  /// clSetKernelArg for a lowered argument.
  Change set(const Manifest::Argument& argument, size_t size, const void* value);
  void copyFrom(const ImageArguments& original) { slots_ = original.slots_; }

  bool hasEmulated() const;
  void addTo(VariantKey& key) const;

  /// Whether a build in `form` takes the driver's own object at `index`.
  bool hasDriverForm(cl_uint index, const Form& form) const;
  /// These give a variant's kernel the argument in the host's place, and a hidden one.
  void pass(cl_kernel kernel, cl_uint index, const Form& form);
  void passHidden(cl_kernel kernel, cl_uint position, const Manifest::HiddenArgument& hidden) const;

  /// Whether an image is the driver's, but the kernel uses it in a way that the driver cannot.
  bool needStaging() const;
  /// Copies such images to buffers on the device, calls `launch` while those stand in for them, and
  /// copies them back.
  void withStaging(Command& command, const std::function<void()>& launch);

  /// A recording would miss the staging copies, and could outlive a placeholder.
  bool canBeRecorded(const Form& form) const;

private:
  struct Slot {
    /// Null for an argument that is neither.
    const Manifest::Argument* argument = nullptr;
    cl_mem image = nullptr;
    std::shared_ptr<const Image> emulated;
    cl_sampler sampler = nullptr;
    /// The sampler or the image's format, as kernels see it. 0 for a format that they cannot
    /// decode.
    cl_uint code = 0;
  };

  Change setImage(Slot& slot, size_t size, const void* value);
  Change setSampler(Slot& slot, size_t size, const void* value);
  bool needsStaging(const Slot& slot) const;

  cl_kernel handle_;
  std::string name_;
  const Recipe& recipe_;
  cl_context context_;
  Form fullestForm_;
  /// By the host's index.
  std::vector<Slot> slots_;
  std::array<Owned<cl_mem>, shapeNames.size()> placeholders_;
};

} // namespace clmend
