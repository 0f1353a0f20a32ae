// The suites of host calls on images, which span several files.
#pragma once

#include "reference/host_image.hpp"
#include "support/fixture.hpp"

#include <algorithm>

namespace host {

inline void PrintTo(const ImageKind& kind, std::ostream* stream) { *stream << kind.typeName; }

struct ImageHost : Fixture {
  static constexpr Extent smallSize{4, 3, 1};
  static constexpr std::size_t smallByteCount = 4 * 3 * 4;

  MemoryHandle createSmall(cl_mem_flags flags = CL_MEM_READ_WRITE) const {
    return createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize), flags);
  }

  static std::size_t sizeInfo(cl_mem image, cl_image_info name) {
    return queryValue<std::size_t>(clGetImageInfo, image, name);
  }

  template <class Value>
  static Value memoryInfo(cl_mem image, cl_mem_info name) {
    return queryValue<Value>(clGetMemObjectInfo, image, name);
  }
};

/// Starts with a patterned RGBA image in host memory, with padded pitches.
struct ImageHostByKind : ImageHost, testing::WithParamInterface<ImageKind> {
  ImageHostByKind() { onHost.bytes = patternBytes(onHost.bytes.size()); }

  MemoryHandle upload(HostImage& image, cl_mem_flags flags = CL_MEM_COPY_HOST_PTR) const {
    return createImage(image.format.openCl, image.description(), flags, image.bytes.data());
  }

  static Bytes packed(const HostImage& image) {
    Bytes bytes;
    for (const Extent& position : image.positions())
      std::copy_n(image.pixel(position), image.format.pixelSize, std::back_inserter(bytes));
    return bytes;
  }

  HostImage onHost{GetParam(), *Format::from(rgbaUint8), {8, 5, 4}, 2, 1};
};

} // namespace host
