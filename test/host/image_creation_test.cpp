// Creating, querying and releasing images.
#include "support/image_fixture.hpp"

#include <atomic>

namespace host {
namespace {

constexpr cl_mem_flags copyFlags = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;

TEST_F(ImageHost, CreatesWithVersion11Calls) {
  Bytes pixels = patternBytes(4 * 3 * 2 * 4);
  const MemoryHandle solid =
      clCreateImage3D(context, copyFlags, &rgbaUint8, 4, 3, 2, 0, 0, pixels.data(), Checked());
  EXPECT_EQ(readImage(solid, {4, 3, 2}), pixels);
  const MemoryHandle flat =
      clCreateImage2D(context, copyFlags, &rgbaUint8, 4, 6, 0, pixels.data(), Checked());
  EXPECT_EQ(readImage(flat, {4, 6, 1}), pixels);
  EXPECT_EQ(memoryInfo<cl_mem_object_type>(solid, CL_MEM_TYPE), CL_MEM_OBJECT_IMAGE3D);
  EXPECT_EQ(memoryInfo<cl_mem_object_type>(flat, CL_MEM_TYPE), CL_MEM_OBJECT_IMAGE2D);
}

TEST_P(ImageHostByKind, CopiesHostMemoryAtCreation) {
  const Bytes expected = packed(onHost);
  const auto image = upload(onHost);
  std::ranges::fill(onHost.bytes, 0);
  EXPECT_EQ(readImage(image, onHost.size), expected);
}

TEST_P(ImageHostByKind, ReportsShape) {
  const cl_image_desc given = onHost.description();
  const auto image = upload(onHost);
  EXPECT_EQ(memoryInfo<cl_mem_object_type>(image, CL_MEM_TYPE), given.image_type);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_WIDTH), given.image_width);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_HEIGHT), given.image_height);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_DEPTH), given.image_depth);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_ARRAY_SIZE), given.image_array_size);
}

TEST_P(ImageHostByKind, ReportsGivenPitches) {
  for (cl_mem_flags flags : {CL_MEM_USE_HOST_PTR, CL_MEM_COPY_HOST_PTR}) {
    const auto image = upload(onHost, flags);
    EXPECT_EQ(sizeInfo(image, CL_IMAGE_ROW_PITCH), onHost.rowPitch) << "flags " << flags;
    EXPECT_EQ(sizeInfo(image, CL_IMAGE_SLICE_PITCH), onHost.slicePitch) << "flags " << flags;
  }
}

TEST_F(ImageHost, ReportsFormatAndOwnership) {
  std::vector<float> pixels(4 * 3 * 4);
  constexpr cl_mem_flags flags = CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR;
  const auto image =
      createImage(rgbaFloat, describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize), flags, pixels.data());
  const auto format = queryValue<cl_image_format>(clGetImageInfo, image, CL_IMAGE_FORMAT);
  EXPECT_EQ(format.image_channel_order, CL_RGBA);
  EXPECT_EQ(format.image_channel_data_type, CL_FLOAT);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_ELEMENT_SIZE), 16u);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_ROW_PITCH), 4 * 16u);
  EXPECT_EQ(queryValue<cl_mem>(clGetImageInfo, image, CL_IMAGE_BUFFER), nullptr);
  EXPECT_EQ(queryValue<cl_uint>(clGetImageInfo, image, CL_IMAGE_NUM_MIP_LEVELS), 0u);
  EXPECT_EQ(queryValue<cl_uint>(clGetImageInfo, image, CL_IMAGE_NUM_SAMPLES), 0u);
  EXPECT_EQ(memoryInfo<cl_mem_flags>(image, CL_MEM_FLAGS), flags);
  EXPECT_EQ(memoryInfo<std::size_t>(image, CL_MEM_SIZE), pixels.size() * sizeof(float));
  EXPECT_EQ(memoryInfo<void*>(image, CL_MEM_HOST_PTR), pixels.data());
  EXPECT_EQ(memoryInfo<cl_context>(image, CL_MEM_CONTEXT), context.get());
  EXPECT_EQ(memoryInfo<cl_mem>(image, CL_MEM_ASSOCIATED_MEMOBJECT), nullptr);
  EXPECT_EQ(memoryInfo<std::size_t>(image, CL_MEM_OFFSET), 0u);
}

TEST_F(ImageHost, ListsRequiredFormats) {
  for (const ImageKind& kind : imageKinds()) {
    const auto listed = supportedFormats(kind.type, CL_MEM_READ_ONLY);
    for (cl_channel_type type :
         {CL_UNORM_INT8, CL_UNORM_INT16, CL_SIGNED_INT8, CL_SIGNED_INT16, CL_SIGNED_INT32,
          CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT, CL_FLOAT}) {
      auto matches = [&](const cl_image_format& format) {
        return format.image_channel_order == CL_RGBA && format.image_channel_data_type == type;
      };
      EXPECT_EQ(std::ranges::count_if(listed, matches), 1) << kind.typeName << ", type " << type;
    }
  }
}

TEST_F(ImageHost, SharesStorageWithBuffer) {
  const MemoryHandle buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, 32, nullptr, Checked());
  cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE1D_BUFFER, {8, 1, 1});
  description.buffer = buffer;
  const auto image = createImage(rgbaUint8, description, 0);
  EXPECT_EQ(queryValue<cl_mem>(clGetImageInfo, image, CL_IMAGE_BUFFER), buffer.get());
  EXPECT_EQ(memoryInfo<cl_mem>(image, CL_MEM_ASSOCIATED_MEMOBJECT), buffer.get());
  EXPECT_EQ(memoryInfo<cl_mem_flags>(image, CL_MEM_FLAGS), cl_mem_flags{CL_MEM_READ_ONLY});
  EXPECT_EQ(memoryInfo<cl_mem_object_type>(buffer, CL_MEM_TYPE), CL_MEM_OBJECT_BUFFER);

  Bytes pixels = patternBytes(32);
  check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 32, pixels.data(), 0, nullptr, nullptr));
  EXPECT_EQ(readImage(image, {8, 1, 1}), pixels);
  std::ranges::reverse(pixels);
  check(clEnqueueWriteImage(queue, image, CL_TRUE, zeroOrigin.data(), Extent{8, 1, 1}.data(), 0, 0,
                            pixels.data(), 0, nullptr, nullptr));
  EXPECT_EQ(readBuffer<cl_uchar>(buffer), pixels);
}

TEST_F(ImageHost, KeepsItsBufferAlive) {
  auto buffer = createBuffer(patternBytes(32));
  cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE1D_BUFFER, {8, 1, 1});
  description.buffer = buffer;
  const auto image = createImage(rgbaUint8, description);
  buffer.reset();
  EXPECT_EQ(readImage(image, {8, 1, 1}), patternBytes(32));
}

TEST_F(ImageHost, CountsReferences) {
  const auto image = createSmall();
  EXPECT_EQ(memoryInfo<cl_uint>(image, CL_MEM_REFERENCE_COUNT), 1u);
  check(clRetainMemObject(image));
  EXPECT_EQ(memoryInfo<cl_uint>(image, CL_MEM_REFERENCE_COUNT), 2u);
  check(clReleaseMemObject(image));
  EXPECT_EQ(memoryInfo<cl_uint>(image, CL_MEM_REFERENCE_COUNT), 1u);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_WIDTH), smallSize[0]);
}

TEST_F(ImageHost, CallsDestructorsInReverseOrder) {
  static std::atomic<cl_mem> destroyed;
  static std::atomic<int> order;
  static int digits[] = {1, 2};
  order = 0;
  auto record = [](cl_mem memory, void* digit) {
    destroyed = memory;
    order = 10 * order + *static_cast<int*>(digit);
  };
  auto image = createSmall();
  const cl_mem handle = image;
  for (int& digit : digits)
    check(clSetMemObjectDestructorCallback(image, record, &digit));
  check(clRetainMemObject(image));
  check(clReleaseMemObject(image));
  EXPECT_EQ(order, 0);
  image.reset();
  EXPECT_TRUE(eventually([] { return order > 9; }));
  EXPECT_EQ(order, 21);
  EXPECT_EQ(destroyed, handle);
}

/// Needs OpenCL 3.0.
using ImageWithProperties = ImageHost;

TEST_F(ImageWithProperties, CreatesAndReportsProperties) {
  Bytes pixels = patternBytes(smallByteCount);
  const cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize);
  for (const auto& properties : std::vector<std::vector<cl_mem_properties>>{{}, {0}}) {
    const MemoryHandle image =
        clCreateImageWithProperties(context, properties.empty() ? nullptr : properties.data(),
                                    copyFlags, &rgbaUint8, &description, pixels.data(), Checked());
    EXPECT_EQ(readImage(image, smallSize), pixels);
    EXPECT_EQ(queryList<cl_mem_properties>(clGetMemObjectInfo, image, CL_MEM_PROPERTIES),
              properties);
  }
}

TEST_F(ImageWithProperties, RejectsUnknownProperty) {
  const cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize);
  const cl_mem_properties properties[] = {0x7fff, 1, 0};
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clCreateImageWithProperties(context, properties, 0, &rgbaUint8, &description, nullptr,
                                        &status),
            nullptr);
  EXPECT_EQ(status, CL_INVALID_PROPERTY);
}

/// Needs OpenCL 2.x or cl_khr_image2d_from_buffer.
using Image2DOverBuffer = ImageHost;

TEST_F(Image2DOverBuffer, KernelWritesPaddedRows) {
  const auto alignment =
      queryValue<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
  ASSERT_GT(alignment, 0u);
  const std::size_t rowSize = 4 * smallSize[0];
  cl_image_desc description = describeImage(CL_MEM_OBJECT_IMAGE2D, smallSize);
  description.image_row_pitch = 4 * alignment * (smallSize[0] / alignment + 1);
  Bytes expected(description.image_row_pitch * smallSize[1]);
  const auto buffer = createBuffer(expected);
  description.buffer = buffer;
  const auto image = createImage(rgbaUint8, description);
  EXPECT_EQ(sizeInfo(image, CL_IMAGE_ROW_PITCH), description.image_row_pitch);

  const Bytes pixels = patternBytes(smallByteCount);
  run(buildSource(copyKernelSource), "copy", smallSize, create2D(smallSize, pixels), image);
  for (std::size_t y = 0; y < smallSize[1]; ++y)
    std::copy_n(&pixels[y * rowSize], rowSize, &expected[y * description.image_row_pitch]);
  EXPECT_EQ(readBuffer<cl_uchar>(buffer), expected);
}

} // namespace
} // namespace host
