// What a group of 1,024 costs on a device that allows 256, over the same kernel ported to 256.
#include "bench.hpp"

namespace bench {

void measureLargeGroups(const Rig& rig) {
  if (rig.device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() != 256)
    throw std::runtime_error("this part needs --target group_size=256");
  const size_t size = rig.isGpu ? 4096 : 1024;
  std::vector<cl_int> numbers(size * size);
  for (size_t at = 0; at < numbers.size(); ++at)
    numbers[at] = static_cast<cl_int>(at % 251);
  const cl::Buffer in(rig.queue, numbers.begin(), numbers.end(), true);
  const cl::Buffer out(rig.queue, numbers.begin(), numbers.end(), false);
  cl::CommandQueue queue = rig.queue;
  const std::array programs = {built(rig, "-DSIDE=32"), builtAlone(rig, "-DSIDE=16")};

  for (const std::string name :
       {"large_stream", "large_stencil", "large_reduction", "large_product"}) {
    const bool isFlat = name == "large_stream" || name == "large_reduction";
    const std::array kernels = {cl::Kernel(programs[0], name.c_str()),
                                cl::Kernel(programs[1], name.c_str())};
    compareSides(rig, {name, name + "/ported"}, out, numbers, [&](int side) {
      const size_t edge = side == 0 ? 32 : 16;
      cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int> launch(kernels[side]);
      return launch(isFlat ? cl::EnqueueArgs(queue, size * size, edge * edge)
                           : cl::EnqueueArgs(queue, {size, size}, {edge, edge}),
                    out, in, static_cast<cl_int>(size));
    });
  }
}

} // namespace bench
