// Images that are made over a buffer, a sub-buffer or another image.
#include "support/image_fixture.hpp"

#include <atomic>

namespace host {
namespace {

struct ImageParent : ImageHost {
  cl_int statusOver(cl_mem parent, cl_mem_flags flags, cl_image_format format = rgUint8,
                    cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D) {
    cl_image_desc description = describeImage(type, smallSize);
    description.buffer = parent;
    cl_int status = CL_SUCCESS;
    child = clCreateImage(context, flags, &format, &description, nullptr, &status);
    return status;
  }

  MemoryHandle createPart(cl_mem_flags flags) const {
    const cl_buffer_region region{0, smallByteCount};
    return clCreateSubBuffer(whole, flags, CL_BUFFER_CREATE_TYPE_REGION, &region, Checked());
  }

  MemoryHandle createRg() const { return create2D(smallSize, Bytes(smallByteCount), rgUint8); }

  MemoryHandle whole = createBuffer(patternBytes(smallByteCount));
  MemoryHandle child;
};

TEST_F(ImageParent, KeepsSubBufferAlive) {
  auto part = createPart(0);
  std::atomic<bool> isGone = false;
  check(clSetMemObjectDestructorCallback(
      part, [](cl_mem, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &isGone));
  check(statusOver(part, 0));
  part.reset();
  ASSERT_FALSE(isGone);
  EXPECT_EQ(
      memoryInfo<std::size_t>(memoryInfo<cl_mem>(child, CL_MEM_ASSOCIATED_MEMOBJECT), CL_MEM_SIZE),
      smallByteCount);
  child.reset();
  EXPECT_TRUE(eventually([&] { return isGone.load(); }));
}

TEST_F(ImageParent, ReleasedParentStaysImage) {
  check(statusOver(createRg(), 0));
  EXPECT_EQ(sizeInfo(memoryInfo<cl_mem>(child, CL_MEM_ASSOCIATED_MEMOBJECT), CL_IMAGE_WIDTH),
            smallSize[0]);
}

TEST_F(ImageParent, InheritsAccessOfSubBuffer) {
  constexpr cl_mem_flags access = CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY;
  const auto part = createPart(access);
  EXPECT_EQ(statusOver(part, CL_MEM_READ_WRITE), CL_INVALID_VALUE);
  EXPECT_EQ(statusOver(part, CL_MEM_HOST_WRITE_ONLY), CL_INVALID_VALUE);
  check(statusOver(part, 0));
  EXPECT_EQ(memoryInfo<cl_mem_flags>(child, CL_MEM_FLAGS) & access, access);
}

TEST_F(ImageParent, RejectsUnsuitableParents) {
  EXPECT_EQ(statusOver(Workbench(device).createBuffer(Bytes(smallByteCount)), 0),
            CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(statusOver(createRg(), 0, {CL_R, CL_UNSIGNED_INT16}),
            CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(statusOver(createRg(), 0, rgbaUint8, CL_MEM_OBJECT_IMAGE1D_BUFFER),
            CL_INVALID_IMAGE_DESCRIPTOR);
}

TEST_F(ImageParent, CopyTakesNoImageAsItsBuffer) {
  EXPECT_EQ(clEnqueueCopyImageToBuffer(queue, createRg(), createSmall(), zeroOrigin.data(),
                                       smallSize.data(), 0, 0, nullptr, nullptr),
            CL_INVALID_MEM_OBJECT);
}

} // namespace
} // namespace host
