#include "images/creation.h"

#include "device/device.h"
#include "device/image_limits.h"
#include "device/query.h"
#include "icd/info.h"
#include "icd/owned.h"
#include "programs/program.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace clmend {
namespace {

constexpr cl_mem_flags kernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags hostAccess =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags hostMemory =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr cl_mem_flags knownFlags =
    kernelAccess | hostAccess | hostMemory | CL_MEM_KERNEL_READ_AND_WRITE;

template <typename Value>
Value memoryInfo(cl_mem memory, cl_mem_info name) {
  return ask<Value>(driver().clGetMemObjectInfo, memory, name);
}

void checkFlags(cl_mem_flags flags) {
  require(!(flags & ~knownFlags) && std::popcount(flags & kernelAccess) <= 1 &&
              std::popcount(flags & hostAccess) <= 1 &&
              (!(flags & CL_MEM_USE_HOST_PTR) || std::popcount(flags & hostMemory) == 1),
          CL_INVALID_VALUE);
}

std::vector<cl_image_format> driverFormats(cl_context context, cl_mem_flags flags,
                                           cl_mem_object_type type) {
  const ShapeSet shapes = driverShapes(context);
  const auto isDrivers = [&](const cl_image_format& format) {
    const std::optional<Shape> shape = shapeOf(type, format);
    return shape && shapes[indexOf(*shape)];
  };
  cl_uint count = 0;
  const auto query = driver().clGetSupportedImageFormats;
  if (!isDrivers({}) || query(context, flags, type, 0, nullptr, &count) != CL_SUCCESS || count == 0)
    return {};
  std::vector<cl_image_format> formats(count);
  check(query(context, flags, type, count, formats.data(), nullptr));
  std::erase_if(formats, std::not_fn(isDrivers));
  return formats;
}

bool lists(const std::vector<cl_image_format>& formats, const cl_image_format& format) {
  return std::ranges::any_of(formats,
                             [&](const auto& listed) { return sameFormat(listed, format); });
}

/// For a shape that the driver can only read. A launch that writes the driver's image has to copy
/// it, so one that is likely to be written is better kept in a buffer.
bool isMeantForWriting(const ImageRequest& request, Shape shape) {
  if (request.flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY))
    return request.flags & CL_MEM_WRITE_ONLY;
  const auto writesShape = [&](const std::shared_ptr<Build>& build) {
    const std::set<ImageKind>& kinds = build->recipe.manifest.imageKinds;
    return build->context == request.context && (kinds.contains({shape, Access::WriteOnly}) ||
                                                 kinds.contains({shape, Access::ReadWrite}));
  };
  return std::ranges::any_of(Programs::get().records(), [&](const auto& program) {
    return std::ranges::any_of(program->builds(), writesShape);
  });
}

Extent checkedExtent(cl_context context, const cl_image_desc& description) {
  struct Axis {
    size_t size;
    cl_device_info limit;
  };
  const Axis width{description.image_width, CL_DEVICE_IMAGE2D_MAX_WIDTH};
  const Axis height{description.image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT};
  const Axis layers{description.image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE};
  const std::map<cl_mem_object_type, std::vector<Axis>> axesByType = {
      {CL_MEM_OBJECT_IMAGE1D, {width}},
      {CL_MEM_OBJECT_IMAGE1D_BUFFER, {{width.size, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE}}},
      {CL_MEM_OBJECT_IMAGE1D_ARRAY, {width, layers}},
      {CL_MEM_OBJECT_IMAGE2D, {width, height}},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, {width, height, layers}},
      {CL_MEM_OBJECT_IMAGE3D,
       {{width.size, CL_DEVICE_IMAGE3D_MAX_WIDTH},
        {height.size, CL_DEVICE_IMAGE3D_MAX_HEIGHT},
        {description.image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH}}}};

  Extent extent{1, 1, 1};
  size_t* size = extent.data();
  for (const Axis& axis : axesByType.at(description.image_type)) {
    require(axis.size > 0, CL_INVALID_IMAGE_DESCRIPTOR);
    require(std::ranges::any_of(
                devicesOf(context),
                [&](cl_device_id device) { return axis.size <= imageLimit(device, axis.limit); }),
            CL_INVALID_IMAGE_SIZE);
    *size++ = axis.size;
  }
  return extent;
}

/// The host's pitches are kept, so that its memory can be used or copied as it is.
void layOut(Image& image, const ImageRequest& request) {
  const cl_image_desc& description = *request.description;
  Grid& grid = image.grid;
  grid = Grid::tight(image.format.size(), checkedExtent(request.context, description));
  const auto pitch = [&](size_t given, size_t least, size_t multiple) {
    require(given == 0 || ((request.hostPointer || description.buffer) && given >= least &&
                           given % multiple == 0),
            CL_INVALID_IMAGE_DESCRIPTOR);
    return given == 0 ? least : given;
  };
  image.hostRowPitch = pitch(description.image_row_pitch, grid.rowPitch, grid.pixelSize);
  grid.rowPitch = image.hostRowPitch;
  if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    grid.rowPitch = pitch(description.image_slice_pitch, grid.rowPitch, grid.rowPitch);
  require(grid.rowPitch <= CL_UINT_MAX * grid.pixelSize, CL_INVALID_IMAGE_SIZE);
  grid.slicePitch = grid.rowPitch * grid.extent[1];
  if (image.type == CL_MEM_OBJECT_IMAGE3D || image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    grid.slicePitch = pitch(description.image_slice_pitch, grid.slicePitch, grid.rowPitch);
  if (grid.slicePitch / grid.pixelSize > CL_UINT_MAX / grid.extent[2])
    failWith(CL_MEM_OBJECT_ALLOCATION_FAILURE, "an emulated image holds fewer than 2^32 pixels");
}

/// An image has its parent's access, unless it asks for less.
cl_mem_flags inheritedFlags(cl_mem_flags flags, cl_mem parent) {
  const auto parentFlags = memoryInfo<cl_mem_flags>(parent, CL_MEM_FLAGS);
  for (const cl_mem_flags group : {kernelAccess, hostAccess}) {
    const cl_mem_flags asked = flags & group;
    const cl_mem_flags limit = parentFlags & group & ~cl_mem_flags{CL_MEM_READ_WRITE};
    require(!asked || !limit || asked == limit || asked == CL_MEM_HOST_NO_ACCESS, CL_INVALID_VALUE);
    flags |= asked ? asked : limit;
  }
  return flags;
}

/// A sub-buffer gives the image a handle of its own.
cl_mem viewOf(const Image& image, cl_context context, cl_mem_flags flags) {
  require(askOrZero<cl_context>(driver().clGetMemObjectInfo, image.parent, CL_MEM_CONTEXT) ==
              context,
          CL_INVALID_IMAGE_DESCRIPTOR);
  const auto parentImage = Images::get().find(image.parent);
  const bool isPlane = image.type == CL_MEM_OBJECT_IMAGE2D;
  require(isPlane || image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_INVALID_IMAGE_DESCRIPTOR);
  if (parentImage)
    require(isPlane && parentImage->type == image.type &&
                parentImage->grid.extent == image.grid.extent &&
                parentImage->grid.pixelSize == image.grid.pixelSize,
            CL_INVALID_IMAGE_DESCRIPTOR);
  else if (memoryInfo<cl_mem_object_type>(image.parent, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER)
    failWith(CL_IMAGE_FORMAT_NOT_SUPPORTED, "an emulated image cannot share a driver's image");
  require(!parentImage || parentImage->format.format.image_channel_data_type ==
                              image.format.format.image_channel_data_type,
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);

  cl_buffer_region region{memoryInfo<size_t>(image.parent, CL_MEM_OFFSET),
                          image.grid.span(image.grid.extent)};
  const auto available = memoryInfo<size_t>(image.parent, CL_MEM_SIZE);
  require(region.size <= available, CL_INVALID_IMAGE_SIZE);
  region.size = std::min(available, image.grid.size());
  auto* whole = memoryInfo<cl_mem>(image.parent, CL_MEM_ASSOCIATED_MEMOBJECT);
  return create(driver().clCreateSubBuffer, whole ? whole : image.parent,
                inheritedFlags(flags, image.parent), CL_BUFFER_CREATE_TYPE_REGION, &region);
}

cl_mem storageFor(const Image& image, const ImageRequest& request) {
  const cl_mem_flags flags = request.flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE};
  if (image.parent)
    return viewOf(image, request.context, flags);
  require(image.type != CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_INVALID_IMAGE_DESCRIPTOR);
  // The host's memory may end with its last pixel; see the quirk whole-slice-copies.
  std::string padded;
  if (const size_t span = image.grid.span(image.grid.extent);
      (flags & CL_MEM_COPY_HOST_PTR) && span < image.grid.size())
    padded.assign(static_cast<const char*>(request.hostPointer), span).resize(image.grid.size());
  cl_int status = CL_SUCCESS;
  cl_mem buffer =
      driver().clCreateBuffer(request.context, flags, image.grid.size(),
                              padded.empty() ? request.hostPointer : padded.data(), &status);
  check(status == CL_INVALID_BUFFER_SIZE ? CL_MEM_OBJECT_ALLOCATION_FAILURE : status);
  return buffer;
}

} // namespace

bool needsEmulation(const ImageRequest& request) {
  if (!suppliesImages() || !request.context)
    return false;
  const std::optional<Shape> shape = request.format && request.description
                                         ? shapeOf(request.description->image_type, *request.format)
                                         : std::nullopt;
  if (!driverShapes(request.context)[indexOf(shape.value_or(Shape::Plane))])
    return true;
  if (shape && Images::get().find(request.description->buffer))
    return true; // The driver would take it for a buffer.
  if (!shape || !PixelFormat::describe(*request.format))
    return false;
  if (!driverShapes(request.context, Access::WriteOnly)[indexOf(*shape)] &&
      isMeantForWriting(request, *shape))
    return true;
  if (request.description->buffer && shape == Shape::Plane) {
    const Profile& profile = firstDevice(request.context).usable();
    const bool isCore = profile.version >= 200 && profile.version < 300;
    if (!isCore && !profile.has("cl_khr_image2d_from_buffer"))
      return true;
  }
  const cl_mem_flags access = request.flags & kernelAccess;
  return !driverHasFormat(request.context, access ? access : CL_MEM_READ_WRITE,
                          request.description->image_type, *request.format);
}

cl_mem createImage(const ImageRequest& request) {
  checkFlags(request.flags);
  require(request.format && isLegalFormat(*request.format), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  require(request.description && shapeOf(request.description->image_type, *request.format),
          CL_INVALID_IMAGE_DESCRIPTOR);
  const cl_image_desc& description = *request.description;
  if (request.properties && request.properties[0] != 0)
    failWith(CL_INVALID_PROPERTY, "an image that needs emulation cannot be imported");
  if (description.num_mip_levels > 1 || description.num_samples > 0)
    failWith(CL_INVALID_IMAGE_DESCRIPTOR, "mipmaps and multisampling are not emulated");
  const bool wantsPointer = request.flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
  require(!description.buffer || !(request.flags & hostMemory), CL_INVALID_VALUE);
  require(wantsPointer == (request.hostPointer != nullptr), CL_INVALID_HOST_PTR);
  require(lists(suppliedFormats(description.image_type), *request.format),
          CL_IMAGE_FORMAT_NOT_SUPPORTED);

  auto image = std::make_shared<Image>();
  image->type = description.image_type;
  image->format = PixelFormat::describe(*request.format).value_or(PixelFormat());
  image->parent = description.buffer;
  if (request.properties)
    image->properties = {0};
  layOut(*image, request);
  if (const auto parent = Images::get().find(image->parent);
      parent && !description.image_row_pitch) {
    image->hostRowPitch = image->grid.rowPitch = parent->grid.rowPitch;
    image->grid.slicePitch = parent->grid.slicePitch;
  }

  Owned<cl_mem> storage(storageFor(*image, request));
  image->buffer = storage.get();
  const auto address =
      askOrZero<std::uintptr_t>(driver().clGetMemObjectInfo, image->buffer, CL_MEM_HOST_PTR);
  image->code = image->format.code(address % image->format.size() != 0);
  image->flags = memoryInfo<cl_mem_flags>(image->buffer, CL_MEM_FLAGS);
  Images::get().add(storage.get(), image);
  if (image->parent)
    retainMemory(image->parent);
  return storage.release();
}

bool driverHasFormat(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                     const cl_image_format& format) {
  return lists(driverFormats(context, flags, type), format);
}

std::vector<cl_image_format> supportedFormats(cl_context context, cl_mem_flags flags,
                                              cl_mem_object_type type) {
  std::vector<cl_image_format> formats = driverFormats(context, flags, type);
  if (!formats.empty() && (flags & ~knownFlags))
    return formats; // A vendor's flag, which only the driver's images can honour.
  checkFlags(flags & ~hostMemory);
  require(shapeOf(type, {}).has_value(), CL_INVALID_VALUE);
  for (const cl_image_format& format : suppliedFormats(type))
    if (!lists(formats, format))
      formats.push_back(format);
  return formats;
}

} // namespace clmend
