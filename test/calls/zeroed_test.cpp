// What zero-memory does at run time. Each object is made after another has left its memory dirty.
#include "calls.hpp"

namespace host {
namespace {

struct Zeroed : Calls {
  /// Each work-item stores the sum of the `count` numbers at argument 1, and then spoils them.
  Ints sumsOfLocal(cl_kernel kernel, cl_int count) const {
    const auto out = createBuffer(Ints(24, -1));
    setArgument(kernel, 0, out);
    check(clSetKernelArg(kernel, 1, count * sizeof(cl_short), nullptr));
    setArgument(kernel, 2, count);
    const Extent global{6, 4, 1};
    const Extent local{3, 2, 1};
    check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global.data(), local.data(), 0, nullptr,
                                 nullptr));
    return readBuffer<cl_int>(out);
  }
};

constexpr const char* sumOfLocal = R"(
int total(local short* numbers, int count) {
  int sum = 0;
  for (int at = 0; at < count; ++at)
    sum += numbers[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int at = get_local_id(1) * 3 + get_local_id(0); at < count; at += 6)
    numbers[at] = 9;
  return sum;
}
kernel void plain(global int* out, local short* numbers, int count) {
  out[get_global_id(1) * 6 + get_global_id(0)] = total(numbers, count);
}
typedef struct { int first, second; } pair;
kernel void paired(global int* out, local pair* pairs, int count) {
  int me = get_local_id(1) * 3 + get_local_id(0);
  out[get_global_id(1) * 6 + get_global_id(0)] = pairs[me].first + pairs[me].second;
  pairs[me].first = pairs[me].second = count;
}
kernel void pictured(global int* out, local short* numbers, int count, read_only image2d_t in) {
  out[get_global_id(1) * 6 + get_global_id(0)] = total(numbers, count) + get_image_width(in);
})";

TEST_F(Zeroed, Buffers) {
  for (const std::size_t size : {7, 1000, 4096, 4096})
    for (const cl_mem_flags flags : {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR}) {
      EXPECT_EQ(readBuffer<cl_uchar>(createBuffer(Bytes(size, 0xA5))), Bytes(size, 0xA5));
      const MemoryHandle fresh = clCreateBuffer(context, flags, size, nullptr, Checked());
      EXPECT_EQ(readBuffer<cl_uchar>(fresh), Bytes(size));
      EXPECT_EQ(queryValue<cl_mem_flags>(clGetMemObjectInfo, fresh, CL_MEM_FLAGS), flags);
    }
  EXPECT_EQ(errorOf(clCreateBuffer, context, 0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
}

TEST_F(Zeroed, Images) {
  const std::pair<cl_mem_object_type, Extent> shapes[] = {{CL_MEM_OBJECT_IMAGE1D_ARRAY, {5, 3, 1}},
                                                          {CL_MEM_OBJECT_IMAGE2D, {5, 3, 1}},
                                                          {CL_MEM_OBJECT_IMAGE2D_ARRAY, {5, 3, 2}},
                                                          {CL_MEM_OBJECT_IMAGE3D, {5, 3, 2}}};
  // Some drivers have the first and not the second.
  for (const cl_image_format format :
       {cl_image_format{CL_RGBA, CL_UNORM_INT8}, {CL_RG, CL_SIGNED_INT16}})
    for (const auto& [type, size] : shapes) {
      const Ints zeros(size[0] * size[1] * size[2]);
      const Ints dirt(zeros.size(), 77);
      EXPECT_EQ(readImage<cl_int>(createImage(format, type, size, dirt), size), dirt);
      EXPECT_EQ(readImage<cl_int>(createImage(format, describeImage(type, size)), size), zeros)
          << type;
    }
}

TEST_F(Zeroed, NotAnImageOfABuffer) {
  const auto buffer = createBuffer(Ints{1, 2});
  cl_image_desc shape = describeImage(CL_MEM_OBJECT_IMAGE1D_BUFFER, {2, 1, 1});
  shape.buffer = buffer;
  const auto image = createImage({CL_RGBA, CL_UNORM_INT8}, shape);
  EXPECT_EQ(readBuffer<cl_int>(buffer), (Ints{1, 2}));
}

TEST_F(Zeroed, LocalArguments) {
  const auto program = buildSource(sumOfLocal);
  const auto kernel = createKernel(program, "plain");
  EXPECT_EQ(queryValue<cl_uint>(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS), 3u);
  for (const cl_int count : {1, 33, 501, 501})
    EXPECT_EQ(sumsOfLocal(kernel, count), Ints(24)) << count;

  EXPECT_EQ(sumsOfLocal(createKernel(program, "paired"), 24), Ints(24));

  const auto pictured = createKernel(program, "pictured");
  for (const cl_channel_order order : {CL_RGBA, CL_RG}) {
    const auto image =
        createImage({order, CL_FLOAT}, describeImage(CL_MEM_OBJECT_IMAGE2D, {5, 3, 1}));
    setArgument(pictured, 3, image);
    EXPECT_EQ(sumsOfLocal(pictured, 501), Ints(24, 5));
  }
}

} // namespace
} // namespace host
