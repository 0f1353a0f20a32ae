// The specification's error codes for calls on images.
#include "support/image_fixture.hpp"

namespace host {
namespace {

using ImageHostErrors = ImageHost;

const cl_image_desc small2D = describeImage(CL_MEM_OBJECT_IMAGE2D, ImageHost::smallSize);

cl_int creationStatus(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                      const cl_image_desc* description, void* pointer = nullptr) {
  cl_int status = CL_SUCCESS;
  const MemoryHandle image = clCreateImage(context, flags, format, description, pointer, &status);
  EXPECT_EQ(image.get() != nullptr, status == CL_SUCCESS);
  return status;
}

/// Reads, writes and maps the region, expecting the same status of each.
void expectTransfers(cl_int expected, cl_command_queue queue, cl_mem image, Extent origin,
                     Extent region) {
  SCOPED_TRACE(testing::PrintToString(origin) + " + " + testing::PrintToString(region));
  Bytes memory(4096);
  EXPECT_EQ(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                               memory.data(), 0, nullptr, nullptr),
            expected);
  EXPECT_EQ(clEnqueueWriteImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                                memory.data(), 0, nullptr, nullptr),
            expected);
  std::size_t pitch = 0;
  cl_int status = CL_SUCCESS;
  EXPECT_EQ(clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, origin.data(), region.data(),
                              &pitch, &pitch, 0, nullptr, nullptr, &status),
            nullptr);
  EXPECT_EQ(status, expected);
}

TEST_F(ImageHostErrors, RejectsIllegalFormats) {
  EXPECT_EQ(creationStatus(context, 0, nullptr, &small2D), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  const cl_image_format illegal[] = {{0, CL_FLOAT}, {CL_RGBA, 0}, {CL_RGBA, CL_UNORM_SHORT_565}};
  for (const cl_image_format& format : illegal)
    EXPECT_EQ(creationStatus(context, 0, &format, &small2D), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
        << format.image_channel_order << ", " << format.image_channel_data_type;
}

TEST_F(ImageHostErrors, RejectsLegalFormatThatItDoesNotList) {
  const cl_image_format rare{CL_RGx, CL_SNORM_INT16};
  const bool listed =
      std::ranges::any_of(supportedFormats(CL_MEM_OBJECT_IMAGE2D, CL_MEM_READ_WRITE),
                          [&](const cl_image_format& format) {
                            return format.image_channel_order == rare.image_channel_order &&
                                   format.image_channel_data_type == rare.image_channel_data_type;
                          });
  EXPECT_EQ(creationStatus(context, CL_MEM_READ_WRITE, &rare, &small2D),
            listed ? CL_SUCCESS : CL_IMAGE_FORMAT_NOT_SUPPORTED);
}

TEST_F(ImageHostErrors, RejectsBadDescriptions) {
  EXPECT_EQ(creationStatus(context, 0, &rgbaUint8, nullptr), CL_INVALID_IMAGE_DESCRIPTOR);
  cl_image_desc description = small2D;
  description.image_type = CL_MEM_OBJECT_BUFFER;
  EXPECT_EQ(creationStatus(context, 0, &rgbaUint8, &description), CL_INVALID_IMAGE_DESCRIPTOR);

  description = small2D;
  description.image_row_pitch = 64;
  EXPECT_EQ(creationStatus(context, 0, &rgbaUint8, &description), CL_INVALID_IMAGE_DESCRIPTOR)
      << "a pitch without a pointer";
  Bytes memory(4096);
  for (std::size_t pitch : {12, 18}) {
    description.image_row_pitch = pitch;
    EXPECT_EQ(
        creationStatus(context, CL_MEM_COPY_HOST_PTR, &rgbaUint8, &description, memory.data()),
        CL_INVALID_IMAGE_DESCRIPTOR)
        << "row pitch " << pitch;
  }
}

TEST_F(ImageHostErrors, RejectsExcessiveSize) {
  cl_image_desc description = small2D;
  description.image_width =
      queryValue<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_WIDTH) + 1;
  EXPECT_EQ(creationStatus(context, 0, &rgbaUint8, &description), CL_INVALID_IMAGE_SIZE);
}

TEST_F(ImageHostErrors, RejectsContradictoryFlagsAndPointers) {
  Bytes memory(smallByteCount);
  auto status = [&](cl_mem_flags flags, void* pointer) {
    return creationStatus(context, flags, &rgbaUint8, &small2D, pointer);
  };
  EXPECT_EQ(status(CL_MEM_USE_HOST_PTR, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_EQ(status(CL_MEM_COPY_HOST_PTR, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_EQ(status(CL_MEM_READ_WRITE, memory.data()), CL_INVALID_HOST_PTR);
  EXPECT_EQ(status(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(status(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, memory.data()), CL_INVALID_VALUE);
}

TEST_F(ImageHostErrors, RejectsBadRegions) {
  const auto image = createSmall();
  expectTransfers(CL_INVALID_VALUE, queue, image, {1, 0, 0}, smallSize);
  expectTransfers(CL_INVALID_VALUE, queue, image, {0, 1, 0}, smallSize);
  expectTransfers(CL_INVALID_VALUE, queue, image, {0, 0, 1}, smallSize);
  expectTransfers(CL_INVALID_VALUE, queue, image, zeroOrigin, {1, 1, 2});
  expectTransfers(CL_INVALID_VALUE, queue, image, zeroOrigin, {0, 1, 1});
}

TEST_F(ImageHostErrors, RejectsBadTransferArguments) {
  const auto image = createSmall();
  Bytes memory(4096);
  auto read = [&](std::size_t slicePitch, void* pointer, cl_uint waitCount) {
    return clEnqueueReadImage(queue, image, CL_TRUE, zeroOrigin.data(), smallSize.data(), 0,
                              slicePitch, pointer, waitCount, nullptr, nullptr);
  };
  EXPECT_EQ(read(0, nullptr, 0), CL_INVALID_VALUE);
  EXPECT_EQ(read(smallByteCount, memory.data(), 0), CL_INVALID_VALUE);
  EXPECT_EQ(read(0, memory.data(), 1), CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(clEnqueueFillImage(queue, image, nullptr, zeroOrigin.data(), smallSize.data(), 0,
                               nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST_F(ImageHostErrors, RejectsBadCopies) {
  const auto image = createSmall();
  auto copyTo = [&](cl_mem target, Extent origin) {
    return clEnqueueCopyImage(queue, image, target, zeroOrigin.data(), origin.data(),
                              Extent{2, 2, 1}.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(copyTo(createImage({CL_RGBA, CL_UNORM_INT8}, small2D), zeroOrigin),
            CL_IMAGE_FORMAT_MISMATCH);
  EXPECT_EQ(copyTo(image, {1, 1, 0}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copyTo(createSmall(), {3, 0, 0}), CL_INVALID_VALUE);

  const auto buffer = createBuffer(Bytes(smallByteCount));
  EXPECT_EQ(clEnqueueCopyImageToBuffer(queue, image, buffer, zeroOrigin.data(), smallSize.data(), 4,
                                       0, nullptr, nullptr),
            CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueCopyBufferToImage(queue, buffer, image, 4, zeroOrigin.data(), smallSize.data(),
                                       0, nullptr, nullptr),
            CL_INVALID_VALUE);
  check(clFinish(queue));
}

TEST_F(ImageHostErrors, EnforcesHostAccessFlags) {
  expectTransfers(CL_INVALID_OPERATION, queue, createSmall(CL_MEM_HOST_NO_ACCESS), zeroOrigin,
                  smallSize);
}

TEST_F(ImageHostErrors, RejectsImageOfAnotherContext) {
  const Workbench other;
  expectTransfers(CL_INVALID_CONTEXT, other.queue, createSmall(), zeroOrigin, smallSize);
}

TEST_F(ImageHostErrors, RejectsBufferAsImage) {
  const auto buffer = createBuffer(Bytes(smallByteCount));
  std::size_t width = 0;
  EXPECT_EQ(clGetImageInfo(buffer, CL_IMAGE_WIDTH, sizeof width, &width, nullptr),
            CL_INVALID_MEM_OBJECT);
  expectTransfers(CL_INVALID_MEM_OBJECT, queue, buffer, zeroOrigin, {1, 1, 1});
}

TEST_F(ImageHostErrors, RejectsImageAsBuffer) {
  const auto image = createSmall();
  Bytes memory(4);
  EXPECT_EQ(clEnqueueReadBuffer(queue, image, CL_TRUE, 0, 4, memory.data(), 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clEnqueueWriteBuffer(queue, image, CL_TRUE, 0, 4, memory.data(), 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
  const cl_buffer_region region{0, 4};
  cl_int status = CL_SUCCESS;
  const MemoryHandle part =
      clCreateSubBuffer(image, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  EXPECT_EQ(status, CL_INVALID_MEM_OBJECT);
}

TEST_F(ImageHostErrors, RejectsBadQueries) {
  const auto image = createSmall();
  std::size_t value = 0;
  EXPECT_EQ(clGetImageInfo(image, CL_IMAGE_WIDTH, 1, &value, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clGetImageInfo(image, CL_MEM_SIZE, sizeof value, &value, nullptr), CL_INVALID_VALUE);
  cl_uint count = 0;
  EXPECT_EQ(clGetSupportedImageFormats(context, CL_MEM_READ_ONLY, CL_MEM_OBJECT_BUFFER, 0, nullptr,
                                       &count),
            CL_INVALID_VALUE);
}

} // namespace
} // namespace host
