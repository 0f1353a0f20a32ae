// The four image workloads, each checked against the host's arithmetic.
#include "bench.hpp"

#include <bit>
#include <cmath>

namespace bench {
namespace {

using Point = std::array<int, 3>;

/// Slow waves: a GPU's filter has 8-bit weights, and must stay within the tolerance.
struct Field {
  int size;
  bool isVolume;

  float at(Point point) const {
    for (int& axis : point)
      axis = std::clamp(axis, 0, size - 1);
    const int phase = (point[0] * 3 + point[1] * 5 + point[2] * 7) % 510;
    return static_cast<float>(phase < 255 ? phase : 510 - phase) / 255;
  }

  float mean(Point centre) const {
    float sum = 0;
    int count = 0;
    for (int z = isVolume ? -1 : 0; z <= (isVolume ? 1 : 0); ++z)
      for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
          if (x * y * z == 0) {
            sum += at({centre[0] + x, centre[1] + y, centre[2] + z});
            ++count;
          }
    return sum / static_cast<float>(count);
  }

  float resampled(Point point) const {
    const std::array<double, 3> from{0.9988 * point[0] - 0.05 * point[1] + 0.3,
                                     0.05 * point[0] + 0.9988 * point[1] - 0.2,
                                     isVolume ? point[2] + 0.4 : 0};
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
      double weight = 1;
      Point tap{};
      for (int axis = 0; axis < 3; ++axis) {
        const int side = corner >> axis & 1;
        const double fraction = from[axis] - std::floor(from[axis]);
        tap[axis] = static_cast<int>(std::floor(from[axis])) + side;
        weight *= side ? fraction : 1 - fraction;
      }
      sum += weight * at(tap);
    }
    return static_cast<float>(sum);
  }
};

cl::Memory makeImage(const Rig& rig, const Field& field, cl_mem_flags flags, void* pixels) {
  if (field.isVolume)
    return cl::Image3D(rig.context, flags, {CL_R, CL_FLOAT}, field.size, field.size, field.size, 0,
                       0, pixels);
  return cl::Image2D(rig.context, flags, {CL_RGBA, CL_UNORM_INT8}, field.size, field.size, 0,
                     pixels);
}

void measureField(const Rig& rig, const Field& field, const char* averaging,
                  const char* resampling) {
  const size_t size = field.size;
  const size_t depth = field.isVolume ? size : 1;
  const auto pointOf = [&](size_t index) {
    return Point{int(index % size), int(index / size % size), int(index / size / size)};
  };
  std::vector<cl_uint> pixels(size * size * depth);
  for (size_t index = 0; index < pixels.size(); ++index) {
    const float value = field.at(pointOf(index));
    pixels[index] =
        field.isVolume ? std::bit_cast<cl_uint>(value) : 0x01010101U * std::lround(value * 255);
  }
  const cl::Memory in =
      makeImage(rig, field, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, pixels.data());
  const cl::Memory out = makeImage(rig, field, CL_MEM_WRITE_ONLY, nullptr);
  const cl::NDRange range =
      field.isVolume ? cl::NDRange(size, size, size) : cl::NDRange(size, size);

  for (const auto& [name, expected] :
       {std::pair(averaging, &Field::mean), {resampling, &Field::resampled}}) {
    cl::Kernel kernel(rig.program, name);
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    record(std::string("first_") + name, millisecondsOf([&] {
             rig.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range);
             rig.queue.finish();
           }));
    record(name, median(
                     rig, [&] { rig.queue.enqueueNDRangeKernel(kernel, cl::NullRange, range); },
                     rig.isGpu ? 15 : 5));
    rig.queue.enqueueReadImage(cl::Image3D(out(), true), CL_TRUE, {0, 0, 0}, {size, size, depth}, 0,
                               0, pixels.data());
    for (size_t index = 0; index < pixels.size(); index += 1009) {
      const float value = field.isVolume ? std::bit_cast<float>(pixels[index])
                                         : static_cast<float>(pixels[index] >> 8 & 0xFF) / 255;
      if (!(std::abs(value - (field.*expected)(pointOf(index))) < 0.005F))
        throw std::runtime_error(std::string(name) + " is wrong at pixel " + std::to_string(index));
    }
  }
}

} // namespace

void measureImages(const Rig& rig) {
  measureField(rig, {rig.isGpu ? 512 : 128, true}, "stencil", "trilinear");
  measureField(rig, {rig.isGpu ? 8192 : 1536, false}, "blur", "bilinear");
}

} // namespace bench
