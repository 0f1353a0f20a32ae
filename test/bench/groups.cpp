// What supplied sub-groups and gathered work-items cost, over the same written by hand.
#include "bench.hpp"

namespace bench {

void measureGroups(const Rig& rig) {
  const cl_int size = rig.isGpu ? 4096 : 1024;
  std::vector<cl_int> numbers(static_cast<size_t>(size) * size);
  for (size_t at = 0; at < numbers.size(); ++at)
    numbers[at] = static_cast<cl_int>(at % 251);
  const cl::Buffer in(rig.queue, numbers.begin(), numbers.end(), true);
  cl::CommandQueue queue = rig.queue;

  for (const auto& [name, option] :
       {std::pair("sub_group_reduction", "-DCOLLECTIVES"),
        std::pair("sub_group_scan", "-DCOLLECTIVES"), std::pair("early_return", "-DEARLY_RETURN"),
        std::pair("barrier_reduction", ""), std::pair("barrier_product", "")}) {
    const std::array programs = {built(rig, option),
                                 builtAlone(rig, std::string(option) + " -DBY_HAND")};
    const cl::Buffer out(rig.queue, numbers.begin(), numbers.end(), false);
    compareSides(rig, {name, name + std::string("/by_hand")}, out, numbers, [&](int side) {
      cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int> launch(programs[side], name);
      return launch(cl::EnqueueArgs(queue, numbers.size(), 256), out, in, size);
    });
  }
}

} // namespace bench
