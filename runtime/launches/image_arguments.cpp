#include "launches/image_arguments.h"

#include "icd/info.h"
#include "images/placeholder.h"
#include "images/sampler.h"
#include "images/transfers.h"

#include <algorithm>

namespace clmend {
namespace {

/// The lane of Image::layout() that holds the format, and the one field of a sampler.
constexpr cl_uint formatField = 5;

cl_uint axesOf(Shape shape) {
  return shape == Shape::Line || shape == Shape::LineBuffer                            ? 1
         : shape == Shape::LineArray || shape == Shape::Plane || shape == Shape::Depth ? 2
                                                                                       : 3;
}

cl_uint formatCodeOf(const Image& image) { return image.format.channels > 0 ? image.code : 0; }

template <typename Handle>
Handle handleIn(size_t size, const void* value) {
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  require(value, CL_INVALID_ARG_VALUE);
  Handle handle = nullptr;
  std::memcpy(static_cast<void*>(&handle), value, size); // The host need not align it.
  return handle;
}

template <typename Value>
void passValue(cl_kernel kernel, cl_uint position, const Value& value) {
  check(driver().clSetKernelArg(kernel, position, sizeof value, static_cast<const void*>(&value)));
}

} // namespace

ImageArguments::ImageArguments(cl_kernel handle, std::string name,
                               const Manifest::Kernel& signature, const Recipe& recipe)
    : handle_(handle), name_(std::move(name)), recipe_(recipe),
      context_(ask<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT)),
      fullestForm_(recipe.fullestForm(context_)), slots_(signature.arity) {
  for (const Manifest::Argument& argument : signature.lowered)
    slots_[argument.index].argument = &argument;
}

ImageArguments::Change ImageArguments::set(const Manifest::Argument& argument, size_t size,
                                           const void* value) {
  Slot& slot = slots_[argument.index];
  return argument.role == Manifest::Argument::Role::Image ? setImage(slot, size, value)
                                                          : setSampler(slot, size, value);
}

ImageArguments::Change ImageArguments::setImage(Slot& slot, size_t size, const void* value) {
  auto* image = handleIn<cl_mem>(size, value);
  auto emulated = Images::get().find(image);
  if (emulated && emulated == slot.emulated)
    return Change::Nothing;
  const ImageKind kind = slot.argument->kind;
  cl_uint code = 0;
  if (!emulated && !recipe_.form) {
    check(driver().clSetKernelArg(handle_, slot.argument->index, size, value));
    if (image && !fullestForm_.driverShapes[indexOf(kind.shape)])
      code = formatCodeOf(describeDriverImage(image));
  } else {
    const auto described =
        emulated ? emulated : std::make_shared<const Image>(describeDriverImage(image));
    require(described->shape() == kind.shape, CL_INVALID_MEM_OBJECT);
    const cl_mem_flags flags = described->flags;
    require(!(kind.access == Access::ReadOnly && (flags & CL_MEM_WRITE_ONLY)) &&
                !(kind.access == Access::WriteOnly && (flags & CL_MEM_READ_ONLY)),
            CL_INVALID_ARG_VALUE);
    code = formatCodeOf(*described);
  }
  const bool keepsVariant = emulated && slot.emulated && code == slot.code;
  slot.code = code;
  slot.image = image;
  slot.emulated = std::move(emulated);
  return keepsVariant ? Change::Value : Change::Variant;
}

ImageArguments::Change ImageArguments::setSampler(Slot& slot, size_t size, const void* value) {
  auto* sampler = handleIn<cl_sampler>(size, value);
  // The driver would crash on one of clmend's, which can come from another context.
  const bool reachesDriver = !recipe_.form || fullestForm_.driverSamplers;
  require(sampler && !(reachesDriver && isEmulated(sampler)), CL_INVALID_SAMPLER);
  if (!recipe_.form)
    check(driver().clSetKernelArg(handle_, slot.argument->index, size, value));
  const cl_uint code = samplerCode(sampler);
  slot.sampler = sampler;
  return std::exchange(slot.code, code) == code ? Change::Value : Change::Variant;
}

bool ImageArguments::hasEmulated() const {
  return std::ranges::any_of(slots_, [](const Slot& slot) { return !!slot.emulated; });
}

void ImageArguments::addTo(VariantKey& key) const {
  std::set<cl_uint> formats;
  for (const Slot& slot : slots_) {
    if (!slot.argument)
      continue;
    cl_uint code = slot.code;
    if (slot.emulated || needsStaging(slot)) {
      if (code == 0)
        failWith(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                 "kernel '" + name_ + "' needs its images emulated, and the format of '" +
                     slot.argument->name + "' cannot be");
      formats.insert(code);
      // The axes that a shape does not have fold away.
      for (cl_uint axis = axesOf(slot.argument->kind.shape); axis < 3; ++axis)
        key.constants.push_back({slot.argument->index, axis, 1});
    } else if (slot.image) {
      code = 0;
      key.form.driverShapes.set(indexOf(slot.argument->kind.shape));
    }
    key.constants.push_back({slot.argument->index, formatField, code});
  }
  key.form.driverSamplers = key.form.driverShapes.any() || recipe_.manifest.keepsDriverImages;
  key.macros.merge(macrosOfFormats(formats));
}

bool ImageArguments::hasDriverForm(cl_uint index, const Form& form) const {
  const Manifest::Argument& argument = *slots_[index].argument;
  return argument.role == Manifest::Argument::Role::Image
             ? form.driverShapes[indexOf(argument.kind.shape)]
             : form.driverSamplers;
}

void ImageArguments::pass(cl_kernel kernel, cl_uint index, const Form& form) {
  const Slot& slot = slots_[index];
  if (slot.sampler && hasDriverForm(index, form)) {
    passValue(kernel, index, slot.sampler);
  } else if (slot.sampler) {
    passValue(kernel, index, slot.code);
  } else if (!hasDriverForm(index, form)) {
    passValue<cl_mem>(kernel, index, slot.emulated ? slot.emulated->buffer : nullptr);
  } else if (slot.emulated) {
    Owned<cl_mem>& placeholder = placeholders_[indexOf(slot.argument->kind.shape)];
    if (!placeholder)
      placeholder = createPlaceholder(context_, slot.argument->kind.shape);
    passValue(kernel, index, placeholder.get());
  } else {
    passValue(kernel, index, slot.image);
  }
}

void ImageArguments::passHidden(cl_kernel kernel, cl_uint position,
                                const Manifest::HiddenArgument& hidden) const {
  using Kind = Manifest::HiddenArgument::Kind;
  const Slot& slot = slots_[hidden.of];
  switch (hidden.kind) {
  case Kind::ImageLayout:
    passValue(kernel, position, slot.emulated ? slot.emulated->layout() : cl_uint8{});
    break;
  case Kind::ImagePixels:
    passValue<cl_mem>(kernel, position, slot.emulated ? slot.emulated->buffer : nullptr);
    break;
  case Kind::SamplerWord:
    passValue(kernel, position, slot.code);
    break;
  default: // It belongs to no image or sampler.
    break;
  }
}

bool ImageArguments::needsStaging(const Slot& slot) const {
  return slot.image && !slot.emulated &&
         !fullestForm_.driverShapes[indexOf(slot.argument->kind.shape)];
}

bool ImageArguments::needStaging() const {
  return std::ranges::any_of(slots_, [&](const Slot& slot) { return needsStaging(slot); });
}

void ImageArguments::withStaging(Command& command, const std::function<void()>& launch) {
  struct Stage {
    cl_mem buffer = nullptr;
    ImagePlace place;
    bool isWritten = false;
  };
  std::map<cl_mem, Stage> stages;
  std::vector<Slot> staged = slots_;
  for (Slot& slot : staged) {
    if (!needsStaging(slot))
      continue;
    Image image = describeDriverImage(slot.image);
    Stage& stage = stages[slot.image];
    if (!stage.buffer) {
      stage = {command.scratch(image.grid.span(image.grid.extent)), {slot.image, image, {}}};
      copyWithBuffer(command, stage.place, image.grid.extent, Direction::FromImage, stage.buffer,
                     0);
    }
    stage.isWritten |= slot.argument->kind.access != Access::ReadOnly;
    image.buffer = stage.buffer;
    slot.emulated = std::make_shared<const Image>(std::move(image));
  }

  slots_.swap(staged);
  const cl_int status = guarded(launch);
  slots_.swap(staged);
  check(status);
  for (const auto& [handle, stage] : stages)
    if (stage.isWritten)
      copyWithBuffer(command, stage.place, stage.place.image.grid.extent, Direction::ToImage,
                     stage.buffer, 0);
}

bool ImageArguments::canBeRecorded(const Form& form) const {
  return std::ranges::none_of(slots_, [&](const Slot& slot) {
    return needsStaging(slot) || (slot.emulated && hasDriverForm(slot.argument->index, form));
  });
}

} // namespace clmend
