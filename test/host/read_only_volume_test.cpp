// 3D images on a driver that can read them, and not write them.
#include "support/driver.hpp"
#include "support/fixture.hpp"

namespace host {
namespace {

constexpr Extent volumeSize{2, 3, 4};

constexpr const char* volumeReaderSource = R"(
__kernel void sum(__read_only image3d_t a, __read_only image3d_t b, __global uint* out) {
  *out = read_imageui(a, (int4)(1, 0, 0, 0)).x + read_imageui(b, (int4)(0, 1, 0, 0)).x;
})";

constexpr const char* volumeWriterSource = R"(
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
__kernel void copy(__read_only image3d_t from, __write_only image3d_t to) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  write_imageui(to, at, read_imageui(from, at));
})";

struct NoVolumeWrites : Fixture {
  MemoryHandle createVolume(cl_mem_flags access, Bytes bytes) const {
    return createImage(rgbaUint8, describeImage(CL_MEM_OBJECT_IMAGE3D, volumeSize),
                       access | CL_MEM_COPY_HOST_PTR, bytes.data());
  }

  cl_uint sum(cl_program reader, cl_mem first, cl_mem second) const {
    const auto out = createBuffer(std::vector<cl_uint>(1));
    run(reader, "sum", {1, 1, 1}, first, second, out);
    return readBuffer<cl_uint>(out).front();
  }

  const Bytes pixels = patternBytes(2 * 3 * 4 * 4);
  const Bytes blank = Bytes(pixels.size());
};

TEST_F(NoVolumeWrites, LeavesImagesThatAreOnlyReadToDriver) {
  const auto reader = buildSource(volumeReaderSource);
  for (const cl_mem_flags access : {CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, 0}) {
    const auto image = createVolume(access, pixels);
    EXPECT_TRUE(isDriversImage(device, image));
    EXPECT_EQ(sum(reader, image, image), 5u + 9u);
  }
}

TEST_F(NoVolumeWrites, EmulatesImagesThatMayBeWritten) {
  EXPECT_FALSE(isDriversImage(device, createVolume(CL_MEM_WRITE_ONLY, blank)));
  const auto writer = buildSource(volumeWriterSource);
  const auto from = createVolume(CL_MEM_READ_ONLY, pixels);
  const auto to = createVolume(CL_MEM_READ_WRITE, blank);
  EXPECT_TRUE(isDriversImage(device, from));
  EXPECT_FALSE(isDriversImage(device, to));
  run(writer, "copy", volumeSize, from, to);
  EXPECT_EQ(readImage(to, volumeSize), pixels);
  EXPECT_EQ(sum(buildSource(volumeReaderSource), from, to), 5u + 9u);
}

TEST_F(NoVolumeWrites, WritesImageThatWasMadeBeforeItsProgram) {
  const auto to = createVolume(CL_MEM_READ_WRITE, blank);
  EXPECT_TRUE(isDriversImage(device, to));
  run(buildSource(volumeWriterSource), "copy", volumeSize, createVolume(CL_MEM_READ_ONLY, pixels),
      to);
  EXPECT_EQ(readImage(to, volumeSize), pixels);
}

} // namespace
} // namespace host
