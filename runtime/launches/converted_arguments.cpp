#include "launches/converted_arguments.h"

#include "icd/info.h"
#include "images/creation.h"
#include "images/placeholder.h"
#include "images/transfers.h"
#include "launches/format_converter.h"

namespace clmend {
namespace {

/// The driver's image that takes an emulated one's place in one launch.
class Substitute {
public:
  /// Without a converter it has the same format.
  Substitute(Command& command, const Image& image, Build* converter)
      : command_(command), converter_(converter), original_{image.buffer, image, {}} {
    const Extent& extent = image.grid.extent;
    const PixelFormat format = converter ? widenedFormat(image.format) : image.format;
    const size_t pixels = extent[0] * extent[1] * extent[2];
    cl_mem narrow = command.scratch(pixels * image.format.size());
    conversion_ = {image.format, extent, narrow,
                   converter ? command.scratch(pixels * format.size()) : narrow};

    const bool isOverBuffer = image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    const size_t layers = extent[image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
    cl_image_desc description{image.type, extent[0], extent[1], extent[2], layers, 0, 0, 0, 0, {}};
    description.buffer = isOverBuffer ? command.scratch(pixels * format.size()) : nullptr;
    cl_mem own = command.keep(Owned<cl_mem>(create(driver().clCreateImage, command.context(),
                                                   fullestAccess(command.context(), image.shape()),
                                                   &format.format, &description, nullptr)));
    own_ = {own, describeDriverImage(own), {}};
  }

  cl_mem handle() const { return own_.handle; }

  void copyIn() const {
    copy(original_, Direction::FromImage, conversion_.narrow);
    if (converter_)
      widenPixels(command_, *converter_, conversion_);
    copy(own_, Direction::ToImage, conversion_.wide);
  }

  void copyBack() const {
    if ((original_.image.flags | own_.image.flags) & CL_MEM_READ_ONLY)
      return;
    copy(own_, Direction::FromImage, conversion_.wide);
    if (converter_)
      narrowPixels(command_, *converter_, conversion_);
    copy(original_, Direction::ToImage, conversion_.narrow);
  }

private:
  void copy(const ImagePlace& place, Direction direction, cl_mem buffer) const {
    copyWithBuffer(command_, place, conversion_.extent, direction, buffer, 0);
  }

  Command& command_;
  Build* converter_;
  ImagePlace original_;
  ImagePlace own_{};
  Conversion conversion_{};
};

void tellOfWidening(cl_kernel kernel) {
  static std::once_flag once;
  std::call_once(once, [&] {
    report("warning: kernel '" +
           askText(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) +
           "' was not rewritten, and the driver lacks the format of its image. Each launch gets a "
           "copy in CL_RGBA, whose border colour and format queries may differ.");
  });
}

} // namespace

std::shared_ptr<ConvertedArguments> ConvertedArguments::of(cl_kernel handle) {
  auto record = ConvertedKernels::get().find(handle);
  if (!record)
    ConvertedKernels::get().add(handle, record = std::make_shared<ConvertedArguments>(handle));
  return record;
}

ConvertedArguments::ConvertedArguments(cl_kernel handle)
    : handle_(handle),
      context_(ask<cl_context>(driver().clGetKernelInfo, handle, CL_KERNEL_CONTEXT)) {}

ConvertedArguments::ConvertedArguments(cl_kernel handle, ConvertedArguments& original)
    : handle_(handle), context_(original.context_) {
  const std::scoped_lock lock(original.mutex_);
  slots_ = original.slots_;
  converter_ = original.converter_;
}

bool ConvertedArguments::driverHasFormatOf(const Image& image) const {
  return driverHasFormat(context_, fullestAccess(context_, image.shape()), image.type,
                         image.format.format);
}

void ConvertedArguments::requireConverter() {
  if (converter_)
    return;
  const auto kernel = Kernels::get().find(handle_);
  const auto build =
      kernel ? kernel->build()
             : buildOf(ask<cl_program>(driver().clGetKernelInfo, handle_, CL_KERNEL_PROGRAM));
  if (!build) {
    converter_ = buildConverter(context_);
    return;
  }
  const std::scoped_lock lock(build->converterMutex);
  if (!build->converter)
    build->converter = buildConverter(context_);
  converter_ = build->converter;
}

void ConvertedArguments::pass(cl_uint index, cl_mem image) const {
  const auto* value = static_cast<const void*>(&image);
  check(route(
      handle_,
      [&](LoweredKernel& kernel) { return kernel.setArgument(index, sizeof image, value); },
      [&] { return driver().clSetKernelArg(handle_, index, sizeof image, value); }));
}

void ConvertedArguments::set(cl_uint index, std::shared_ptr<const Image> image) {
  const std::scoped_lock lock(mutex_);
  if (!driverHasFormatOf(*image)) {
    require(!image->format.isDepth(), CL_INVALID_MEM_OBJECT);
    requireConverter();
    tellOfWidening(handle_);
  }
  Owned<cl_mem> placeholder = createPlaceholder(context_, image->shape());
  pass(index, placeholder.get());
  slots_[index] = {std::move(image), std::move(placeholder)};
}

void ConvertedArguments::forget(cl_uint index) {
  const std::scoped_lock lock(mutex_);
  slots_.erase(index);
}

bool ConvertedArguments::isEmpty() {
  const std::scoped_lock lock(mutex_);
  return slots_.empty();
}

cl_int ConvertedArguments::launch(const Launch& launch) {
  const std::scoped_lock lock(mutex_);
  if (slots_.empty() || !launch.queue)
    return launchAsItIs(handle_, launch);
  Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
  std::map<const Image*, Substitute> substitutes;
  const cl_int status = guarded([&] {
    for (const auto& [index, slot] : slots_) {
      const Image& image = *slot.image;
      const auto [entry, isNew] = substitutes.try_emplace(
          &image, command, image, driverHasFormatOf(image) ? nullptr : converter_.get());
      if (isNew)
        entry->second.copyIn();
      pass(index, entry->second.handle());
    }
    launch.addTo(command, [&](const Launch& step) { return launchAsItIs(handle_, step); });
  });
  for (const auto& [index, slot] : slots_)
    pass(index, slot.placeholder.get());
  check(status);
  for (const auto& [image, substitute] : substitutes)
    substitute.copyBack();
  command.finish(launch.type);
  return CL_SUCCESS;
}

} // namespace clmend
