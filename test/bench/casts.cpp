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
    const cl::Buffer out(rig.queue, numbers.begin(), numbers.end(), false);
    const std::array kernels = {cl::Kernel(programs[0], name), cl::Kernel(programs[1], name)};
    const auto launchSide = [&](int side) {
      cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_ulong, cl_ulong, cl_ulong, cl_int>
          launch(kernels[side]);
      return launch(cl::EnqueueArgs(queue, rows * groupSize, groupSize), a, b, out, 0,
                    width * sizeof(float), sizeof(float), width);
    };
    compareSides(rig, {name + std::string("_alone"), name}, out, numbers, launchSide, 41);
  }
}

} // namespace bench
