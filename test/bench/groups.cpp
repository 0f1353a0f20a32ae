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
    std::array<std::vector<double>, 2> times;
    std::array<std::vector<cl_int>, 2> results = {numbers, numbers};
    cl::Buffer out(rig.queue, numbers.begin(), numbers.end(), false);
    for (int turn = 0; turn < 42; ++turn) {
      const int side = turn % 2;
      cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int> launch(programs[side], name);
      times[side].push_back(millisecondsOf(
          [&] { launch(cl::EnqueueArgs(queue, numbers.size(), 256), out, in, size).wait(); }));
      if (turn < 2) {
        cl::copy(rig.queue, out, results[side].begin(), results[side].end());
        cl::copy(rig.queue, numbers.begin(), numbers.end(), out);
      }
    }
    if (results[0] != results[1] || results[0] == numbers)
      throw std::runtime_error(std::string(name) + " is wrong");
    for (const int side : {0, 1}) {
      std::ranges::sort(times[side]);
      record(name + std::string(side == 0 ? "" : "/by_hand"), times[side][times[side].size() / 2]);
    }
  }
}

} // namespace bench
