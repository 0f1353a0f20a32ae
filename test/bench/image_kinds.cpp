// Times the kernels of image_kinds.cl, and gives a sum of each one's results for compare.py to
// check.
#include "bench.hpp"

#include <bit>
#include <cstring>
#include <numeric>

namespace bench {
namespace {

struct Picture {
  cl_channel_order order;
  cl_channel_type type;
  size_t width;
  size_t height;
  size_t depth = 1;
};

/// `level` is from 0 to 255. Returns the bits and their number of bytes.
std::pair<cl_uint, size_t> channelOf(cl_channel_type type, cl_uint level) {
  switch (type) {
  case CL_FLOAT:
    return {std::bit_cast<cl_uint>(static_cast<float>(level) / 255), 4};
  case CL_HALF_FLOAT:
    return {0x3400 + level * 8, 2};
  case CL_UNORM_INT8:
    return {level, 1};
  default:
    return {type == CL_UNORM_INT16 ? level * 257 : level, 2};
  }
}

cl::Memory wavesIn(const Rig& rig, const Picture& picture, cl_mem_flags access) {
  const size_t channels = picture.order == CL_R ? 1 : 4;
  const size_t size = channelOf(picture.type, 0).second;
  std::vector<char> bytes(picture.width * picture.height * picture.depth * channels * size);
  char* next = bytes.data();
  for (size_t row = 0; row < picture.height * picture.depth; ++row)
    for (size_t value = 0; value < picture.width * channels; ++value, next += size) {
      const size_t phase = (value / channels * 3 + value % channels * 40 + row * 5) % 510;
      const cl_uint bits = channelOf(picture.type, phase < 255 ? phase : 510 - phase).first;
      std::memcpy(next, &bits, size);
    }
  const cl::ImageFormat format(picture.order, picture.type);
  const cl_mem_flags flags = access | CL_MEM_COPY_HOST_PTR;
  if (picture.depth > 1)
    return cl::Image3D(rig.context, flags, format, picture.width, picture.height, picture.depth, 0,
                       0, bytes.data());
  return cl::Image2D(rig.context, flags, format, picture.width, picture.height, 0, bytes.data());
}

struct ImageKind {
  const char* name;
  Picture in;
  Picture out;
  cl_int count = 0;
  Picture other = {CL_RGBA, CL_UNORM_INT8, 64, 64};
};

std::vector<ImageKind> imageKindsOf(size_t side) {
  const auto square = [](cl_channel_order order, cl_channel_type type, size_t edge) {
    return Picture{order, type, edge, edge};
  };
  const Picture features{CL_RGBA, CL_HALF_FLOAT, side / 2, side / 16};
  const size_t slice = side / 4;
  return {
      {"separable_blur", square(CL_RGBA, CL_FLOAT, side), square(CL_RGBA, CL_FLOAT, side), 7},
      {"sobel", square(CL_R, CL_UNORM_INT8, side), square(CL_R, CL_UNORM_INT8, side)},
      {"convolution", features, features, 8, {CL_RGBA, CL_HALF_FLOAT, 32, 72}},
      {"back_projection", {CL_R, CL_FLOAT, slice, 181}, square(CL_R, CL_FLOAT, slice), 180},
      {"ray_casting",
       {CL_R, CL_UNORM_INT8, side / 16, side / 16, side / 16},
       square(CL_RGBA, CL_UNORM_INT8, slice),
       static_cast<cl_int>(side / 16)},
      {"demosaic", square(CL_R, CL_UNSIGNED_INT16, side), square(CL_RGBA, CL_FLOAT, side)},
      {"lens_correction", square(CL_RGBA, CL_UNORM_INT16, side),
       square(CL_RGBA, CL_UNORM_INT16, side)},
      {"watermark", square(CL_BGRA, CL_UNORM_INT8, side), square(CL_BGRA, CL_UNORM_INT8, side), 8},
      {"steepest_gradient",
       {CL_R, CL_SIGNED_INT16, slice, slice, 32},
       square(CL_RGBA, CL_SNORM_INT16, slice),
       32}};
}

} // namespace

void measureImageKinds(const Rig& rig) {
  const cl::Program program = built(rig, "");
  cl::CommandQueue queue = rig.queue;
  for (const ImageKind& kind : imageKindsOf(rig.isGpu ? 4096 : 768)) {
    const cl::Memory in = wavesIn(rig, kind.in, CL_MEM_READ_ONLY);
    const cl::Memory other = wavesIn(rig, kind.other, CL_MEM_READ_ONLY);
    const cl::Memory out = wavesIn(rig, kind.out, CL_MEM_READ_WRITE);
    cl::KernelFunctor<cl::Memory, cl::Memory, cl::Memory, cl_int> launch(program, kind.name);
    const cl::EnqueueArgs range(queue, cl::NDRange(kind.out.width, kind.out.height));
    record(kind.name,
           median(rig, [&] { launch(range, in, other, out, kind.count); }, rig.isGpu ? 15 : 3));

    std::vector<float> samples(97);
    const cl::Buffer buffer(rig.queue, samples.begin(), samples.end(), false);
    cl::KernelFunctor<cl::Memory, cl::Buffer>(program, "sample")(
        cl::EnqueueArgs(queue, samples.size()), out, buffer);
    cl::copy(rig.queue, buffer, samples.begin(), samples.end());
    record(std::string("sum_") + kind.name,
           std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0));
  }
}

} // namespace bench
