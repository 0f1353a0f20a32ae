// workloads KERNELS [images|build|casts]: a plain OpenCL host that times the benchmark on the first
// device.
#include "bench.hpp"

#include <fstream>

int main(int argc, char** argv) try {
  std::ifstream file(argc > 1 ? argv[1] : "");
  if (!file)
    throw std::runtime_error("usage: workloads KERNELS [images|build|casts]");
  std::vector<cl::Device> devices;
  cl::Platform::getDefault().getDevices(CL_DEVICE_TYPE_ALL, &devices);
  bench::Rig rig;
  rig.device = devices.at(0);
  rig.context = cl::Context(rig.device);
  cl_int status = CL_SUCCESS;
  rig.queue = cl::CommandQueue(clCreateCommandQueue(rig.context(), rig.device(), 0, &status));
  rig.program = cl::Program(rig.context, std::string(std::istreambuf_iterator<char>(file), {}));
  const double buildTime = bench::millisecondsOf([&] { rig.program.build(); });
  if (argc > 2 && std::string_view(argv[2]) == "build") {
    // PoCL generates code only when the binary is asked for.
    bench::record("build", buildTime + bench::millisecondsOf([&] {
                             rig.program.getInfo<CL_PROGRAM_BINARY_SIZES>();
                           }));
    return 0;
  }
  rig.isGpu = rig.device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU;
  std::cerr << rig.device.getInfo<CL_DEVICE_NAME>() << '\n';
  if (argc > 2 && std::string_view(argv[2]) == "casts") {
    bench::measureCasts(rig);
    return 0;
  }
  bench::measureImages(rig);
  if (argc < 3)
    bench::measureOverheads(rig);
} catch (const std::exception& error) {
  std::cerr << "workloads: " << error.what() << '\n';
  return 1;
}
