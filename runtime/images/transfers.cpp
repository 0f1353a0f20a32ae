#include "images/transfers.h"

#include "device/device.h"
#include "icd/info.h"
#include "images/fill_colour.h"

#include <algorithm>

namespace clmend {
namespace {

/// A region's corner in a buffer.
struct BufferPlace {
  cl_mem buffer;
  Grid grid;
  Extent origin;
  size_t base = 0;

  size_t offset() const { return base + grid.offsetOf(origin); }
  /// Only for a place with no base.
  Extent byteOrigin() const { return {origin[0] * grid.pixelSize, origin[1], origin[2]}; }
};

BufferPlace storageOf(const ImagePlace& place) {
  return {place.image.buffer, place.image.grid, place.origin};
}

Extent inBytes(const Extent& region, size_t pixelSize) {
  return {region[0] * pixelSize, region[1], region[2]};
}

void copyRegion(Command& command, const BufferPlace& from, const BufferPlace& to,
                const Extent& region) {
  if (from.grid.isContiguous(region) && to.grid.isContiguous(region))
    command.step(driver().clEnqueueCopyBuffer, from.buffer, to.buffer, from.offset(), to.offset(),
                 from.grid.span(region));
  else
    command.step(driver().clEnqueueCopyBufferRect, from.buffer, to.buffer, from.byteOrigin().data(),
                 to.byteOrigin().data(), inBytes(region, from.grid.pixelSize).data(),
                 from.grid.rowPitch, from.grid.slicePitch, to.grid.rowPitch, to.grid.slicePitch);
}

void requireHostAccess(const Image& image, bool reads, bool writes) {
  const cl_mem_flags flags = image.flags;
  require(!(flags & CL_MEM_HOST_NO_ACCESS) && !(reads && (flags & CL_MEM_HOST_WRITE_ONLY)) &&
              !(writes && (flags & CL_MEM_HOST_READ_ONLY)),
          CL_INVALID_OPERATION);
}

Grid checkedHostGrid(const Image& image, const Extent& region, const HostPixels& host) {
  const auto pitch = [](size_t given, size_t least) {
    require(given == 0 || given >= least, CL_INVALID_VALUE);
    return given == 0 ? least : given;
  };
  require(host.pointer && (host.slicePitch == 0 || image.hostSlicePitch() != 0), CL_INVALID_VALUE);
  Grid grid = Grid::tight(image.grid.pixelSize, region);
  grid.rowPitch = pitch(host.rowPitch, grid.rowPitch);
  const bool isLineArray = image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
  if (isLineArray)
    grid.rowPitch = pitch(host.slicePitch, grid.rowPitch);
  grid.slicePitch = pitch(isLineArray ? 0 : host.slicePitch, grid.rowPitch * region[1]);
  return grid;
}

bool overlap(const Extent& first, const Extent& second, const Extent& region) {
  for (size_t axis = 0; axis < region.size(); ++axis)
    if (first[axis] + region[axis] <= second[axis] || second[axis] + region[axis] <= first[axis])
      return false;
  return true;
}

void fillBuffer(Command& command, const BufferPlace& place, size_t size,
                const std::vector<std::uint8_t>& pixel) {
  command.step(driver().clEnqueueFillBuffer, place.buffer, pixel.data(), pixel.size(),
               place.offset(), size);
}

} // namespace

ImagePlace ImagePlace::checked(cl_mem handle, const size_t* origin, const size_t* region) {
  const auto emulated = Images::get().find(handle);
  ImagePlace place{handle, emulated ? *emulated : describeDriverImage(handle), {}};
  require(origin && region, CL_INVALID_VALUE);
  for (size_t axis = 0; axis < place.origin.size(); ++axis) {
    const size_t size = place.image.grid.extent[axis];
    require(region[axis] > 0 && region[axis] <= size && origin[axis] <= size - region[axis],
            CL_INVALID_VALUE);
    place.origin[axis] = origin[axis];
  }
  return place;
}

void transferPixels(Command& command, const ImagePlace& place, const Extent& region,
                    Direction direction, const HostPixels& host, cl_bool isBlocking) {
  const Grid hostGrid = checkedHostGrid(place.image, region, host);
  const bool reads = direction == Direction::FromImage;
  requireHostAccess(place.image, reads, !reads);
  BufferPlace device = storageOf(place);
  isBlocking = command.blocking(isBlocking);

  const auto transfer = [&](auto whole, auto rectangle) {
    if (hostGrid.isContiguous(region) && device.grid.isContiguous(region)) {
      command.step(whole, device.buffer, isBlocking, device.offset(), hostGrid.span(region),
                   host.pointer);
      return;
    }
    // A buffer's slices must be whole rows apart; those of the host's image need not be.
    const size_t slicesAtOnce = hostGrid.slicePitch % hostGrid.rowPitch == 0 ? region[2] : 1;
    const Extent bytes = inBytes({region[0], region[1], slicesAtOnce}, hostGrid.pixelSize);
    for (size_t slice = 0; slice < region[2]; slice += slicesAtOnce, ++device.origin[2])
      command.step(rectangle, device.buffer, isBlocking, device.byteOrigin().data(),
                   Extent().data(), bytes.data(), device.grid.rowPitch, device.grid.slicePitch,
                   hostGrid.rowPitch,
                   slicesAtOnce > 1 ? hostGrid.slicePitch : hostGrid.rowPitch * region[1],
                   static_cast<char*>(host.pointer) + slice * hostGrid.slicePitch);
  };
  if (reads)
    transfer(driver().clEnqueueReadBuffer, driver().clEnqueueReadBufferRect);
  else
    transfer(driver().clEnqueueWriteBuffer, driver().clEnqueueWriteBufferRect);
}

void copyWithBuffer(Command& command, const ImagePlace& place, const Extent& region,
                    Direction direction, cl_mem buffer, size_t offset) {
  const bool reads = direction == Direction::FromImage;
  if (!place.image.buffer) {
    if (reads)
      command.step(driver().clEnqueueCopyImageToBuffer, place.handle, buffer, place.origin.data(),
                   region.data(), offset);
    else
      command.step(driver().clEnqueueCopyBufferToImage, buffer, place.handle, offset,
                   place.origin.data(), region.data());
    return;
  }
  require(!isDriversImage(buffer) && buffer != place.image.parent && !Images::get().find(buffer),
          CL_INVALID_MEM_OBJECT);
  const BufferPlace tight{buffer, Grid::tight(place.image.grid.pixelSize, region), {}, offset};
  const auto size = ask<size_t>(driver().clGetMemObjectInfo, buffer, CL_MEM_SIZE);
  require(offset <= size && tight.grid.span(region) <= size - offset, CL_INVALID_VALUE);
  std::vector<BufferPlace> route{storageOf(place), tight};
  // Drivers want a rectangle to start on its own grid.
  if (offset != 0 && !place.image.grid.isContiguous(region))
    route.insert(route.begin() + 1, {command.scratch(tight.grid.size()), tight.grid, {}});
  if (!reads)
    std::ranges::reverse(route);
  for (size_t leg = 1; leg < route.size(); ++leg)
    copyRegion(command, route[leg - 1], route[leg], region);
}

void copyPixels(Command& command, const ImagePlace& from, const ImagePlace& to,
                const Extent& region) {
  require(sameFormat(from.image.format.format, to.image.format.format), CL_IMAGE_FORMAT_MISMATCH);
  require(from.handle != to.handle || !overlap(from.origin, to.origin, region),
          CL_MEM_COPY_OVERLAP);
  // Drivers misjudge overlap within one buffer, so that copy takes the long way too.
  if (from.image.buffer && to.image.buffer && from.handle != to.handle) {
    copyRegion(command, storageOf(from), storageOf(to), region);
    return;
  }
  cl_mem scratch = command.scratch(Grid::tight(from.image.grid.pixelSize, region).span(region));
  copyWithBuffer(command, from, region, Direction::FromImage, scratch, 0);
  copyWithBuffer(command, to, region, Direction::ToImage, scratch, 0);
}

void fillPixels(Command& command, const ImagePlace& place, const Extent& region,
                const void* colour) {
  require(colour, CL_INVALID_VALUE);
  const std::vector<std::uint8_t> pixel = encodeFillColour(place.image.format, colour);
  const Grid tight = Grid::tight(pixel.size(), region);
  if (place.image.grid.isContiguous(region)) {
    fillBuffer(command, storageOf(place), tight.span(region), pixel);
    return;
  }
  const BufferPlace filled{command.scratch(tight.span(region)), tight, {}};
  fillBuffer(command, filled, tight.span(region), pixel);
  copyRegion(command, filled, storageOf(place), region);
}

void* mapPixels(Command& command, const ImagePlace& place, const Extent& region, cl_map_flags flags,
                cl_bool isBlocking) {
  constexpr cl_map_flags keeping = CL_MAP_READ | CL_MAP_WRITE;
  require(!(flags & ~keeping) || flags == CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE);
  requireHostAccess(place.image, flags & CL_MAP_READ, flags & ~cl_map_flags{CL_MAP_READ});
  const BufferPlace device = storageOf(place);
  if (flags == CL_MAP_WRITE_INVALIDATE_REGION && !device.grid.isContiguous(region))
    flags = CL_MAP_WRITE; // The pixels between the region's rows must survive.
  void* pointer = nullptr;
  isBlocking = command.blocking(isBlocking);
  command.step([&](cl_command_queue queue, cl_uint count, const cl_event* waits, cl_event* event) {
    cl_int status = CL_SUCCESS;
    pointer = driver().clEnqueueMapBuffer(queue, device.buffer, isBlocking, flags, device.offset(),
                                          device.grid.span(region), count, waits, event, &status);
    return status;
  });
  return pointer;
}

} // namespace clmend
