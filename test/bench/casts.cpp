// What align-vector-access costs programs that work without it.
#include "bench.hpp"

namespace bench {

void measureCasts(const Rig& rig) {
  constexpr cl_int width = 4096;
  constexpr size_t groupSize = 64;
  const size_t rows = rig.isGpu ? 16384 : 256;
  std::vector<float> numbers(rows * width);
  for (size_t at = 0; at < numbers.size(); ++at)
    numbers[at] = static_cast<float>(at % 251);
  const cl::Buffer a(rig.queue, numbers.begin(), numbers.end(), true);
  const cl::Buffer b(rig.queue, numbers.begin(), numbers.end(), true);
  cl::CommandQueue queue = rig.queue;
  const std::array programs = {builtAlone(rig, ""), rig.program};

  for (const char* name : {"strided_add", "vector_add", "matrix_vector", "block_dot"}) {
    cl::Buffer out(rig.queue, numbers.begin(), numbers.end(), false);
    std::array<cl::Kernel, 2> kernels;
    std::array<std::vector<double>, 2> times;
    std::array<std::vector<float>, 2> results = {numbers, numbers};
    for (int turn = 0; turn < 82; ++turn) {
      const int side = turn % 2;
      if (turn < 2)
        kernels[side] = cl::Kernel(programs[side], name);
      cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_ulong, cl_ulong, cl_ulong, cl_int>
          launch(kernels[side]);
      times[side].push_back(millisecondsOf([&] {
        launch(cl::EnqueueArgs(queue, rows * groupSize, groupSize), a, b, out, 0,
               width * sizeof(float), sizeof(float), width)
            .wait();
      }));
      if (turn < 2) {
        cl::copy(rig.queue, out, results[side].begin(), results[side].end());
        cl::copy(rig.queue, numbers.begin(), numbers.end(), out);
      }
    }
    if (results[0] != results[1] || results[0] == numbers)
      throw std::runtime_error(std::string(name) + " is wrong");
    for (const int side : {0, 1}) {
      std::ranges::sort(times[side]);
      record(name + std::string(side == 0 ? "_alone" : ""), times[side][times[side].size() / 2]);
    }
  }
}

} // namespace bench
