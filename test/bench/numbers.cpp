// What emulated doubles and halves cost. Each side's results are checked against the host's.
#include "bench.hpp"

#include <cmath>
#include <functional>
#include <random>

namespace bench {
namespace {

/// Two buffers of random inputs, and one for results.
template <typename Real>
class Operands {
public:
  template <typename Distribution>
  Operands(const Rig& rig, size_t count, Distribution distribution)
      : x(count), y(count), rig_(rig), out_(rig.context, CL_MEM_WRITE_ONLY, count * sizeof(Real)) {
    std::minstd_rand random;
    for (std::vector<Real>* values : {&x, &y}) {
      std::ranges::generate(*values, [&] { return static_cast<Real>(distribution(random)); });
      inputs_.emplace_back(rig.queue, values->begin(), values->end(), true);
    }
  }

  template <typename Scalar>
  std::function<void()> launcher(const cl::Program& program, const char* name, Scalar scalar,
                                 const cl::NDRange& global, const cl::NDRange& local = 256) const {
    cl::Kernel kernel(program, name);
    kernel.setArg(0, out_);
    kernel.setArg(1, inputs_[0]);
    kernel.setArg(2, inputs_[1]);
    kernel.setArg(3, scalar);
    return [=, this] {
      rig_.queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);
      rig_.queue.finish();
    };
  }

  /// Compares about a thousand of the first `count` results, then spoils them for the next kernel.
  template <typename Expected>
  void check(const std::string& name, size_t count, double tolerance, Expected expected) const {
    std::vector<Real> results(count);
    cl::copy(rig_.queue, out_, results.begin(), results.end());
    for (size_t at = 0; at < count; at += count / 1021 + 1) {
      const double wanted = expected(at);
      if (!(std::abs(results[at] - wanted) <= tolerance * (1 + std::abs(wanted))))
        throw std::runtime_error(name + " is wrong at " + std::to_string(at));
    }
    rig_.queue.enqueueCopyBuffer(inputs_[0], out_, 0, 0, count * sizeof(Real));
  }

  std::vector<Real> x;
  std::vector<Real> y;

private:
  const Rig& rig_;
  cl::Buffer out_;
  std::vector<cl::Buffer> inputs_;
};

/// How a program is built: through clmend, or on the driver alone.
struct Side {
  std::string suffix;
  cl::Program (*build)(const Rig&, const std::string& options);
  std::string options;
};

const std::uniform_real_distribution<double> withinOne(-1, 1);
constexpr double coefficient = 0.37;

/// The driver alone may fuse or not, and may compute in float. The emulation must be exact.
template <typename Real>
void measureArithmetic(const Rig& rig, const Side& side, double tolerance) {
  constexpr int degree = 1024;
  const size_t streamed = rig.isGpu ? 1 << 26 : 1 << 21;
  const size_t points = rig.isGpu ? 1 << 23 : 1 << 14;
  const Operands<Real> data(rig, streamed, withinOne);
  for (const bool isFused : {true, false}) {
    const cl::Program program = side.build(
        rig, side.options + " -DDEGREE=" + std::to_string(degree) + (isFused ? "" : " -DUNFUSED"));
    const auto step = [&](double a, double b, double c) {
      return isFused ? std::fma(a, b, c) : a * b + c;
    };
    const auto measure = [&](const char* kernel, size_t count, auto expected) {
      const std::string name = kernel + std::string(isFused ? "" : "_unfused") + side.suffix;
      record(name, median(rig, data.launcher(program, kernel, Real{coefficient}, count)));
      data.check(name, count, tolerance, expected);
    };
    measure("axpy", streamed, [&](size_t at) { return step(coefficient, data.x[at], data.y[at]); });
    measure("polynomial", points, [&](size_t at) {
      double sum = data.y[at];
      for (int term = 0; term < degree; ++term)
        sum = step(sum, data.x[at], coefficient);
      return sum;
    });
  }
}

/// Up to the end of the first launch, since that is when PoCL and Rusticl generate code.
template <typename Real>
void measureFirstLaunch(const Rig& rig, const Side& side, double tolerance) {
  constexpr size_t count = 1024;
  const Operands<Real> data(rig, count, withinOne);
  record("first_launch" + side.suffix, millisecondsOf([&] {
           data.launcher(side.build(rig, side.options), "functions", Real{coefficient}, count)();
         }));
  data.check("functions" + side.suffix, count, tolerance, [&](size_t at) {
    const double x = data.x[at];
    const double y = data.y[at];
    return std::exp(x) + std::log(std::abs(x)) + std::sin(y) + std::pow(std::abs(x), coefficient) +
           std::atan2(y, x);
  });
}

bool hasDoubles(const Rig& rig) {
  return rig.device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
}

} // namespace

void measureDoubles(const Rig& rig) {
  measureArithmetic<double>(rig, {"", built, ""}, 0);
  if (hasDoubles(rig))
    measureArithmetic<double>(rig, {"/native", builtAlone, ""}, 1e-12);
  else
    measureArithmetic<float>(rig, {"/float", builtAlone, "-DReal=float"}, 1e-3);
}

void measureFunctions(const Rig& rig) {
  measureFirstLaunch<double>(rig, {"", built, ""}, 1e-14);
  if (hasDoubles(rig))
    measureFirstLaunch<double>(rig, {"/native", builtAlone, ""}, 1e-14);
  else
    measureFirstLaunch<float>(rig, {"/float", builtAlone, "-DReal=float"}, 1e-4);
}

void measureHalves(const Rig& rig) {
  constexpr int tile = 16;
  constexpr int factor = 3;
  const size_t size = rig.isGpu ? 4096 : 256;
  const size_t streamed = rig.isGpu ? 1 << 27 : 1 << 21;
  // Small integers, so that no sum is rounded in either type.
  const Operands<_Float16> data(rig, streamed, std::uniform_int_distribution(-2, 2));
  for (const Side& side : {Side{"", built, ""}, Side{"/by_hand", builtAlone, "-DBY_HAND"}})
    for (const bool isRelaxed : {true, false}) {
      const cl::Program program = side.build(rig, side.options + " -DTILE=" + std::to_string(tile) +
                                                      (isRelaxed ? " -cl-fast-relaxed-math" : ""));
      const std::string suffix = (isRelaxed ? "_relaxed" : "_strict") + side.suffix;
      record("axpy" + suffix, median(rig, data.launcher(program, "axpy", factor, streamed)));
      data.check("axpy" + suffix, streamed, 0,
                 [&](size_t at) { return factor * double{data.x[at]} + data.y[at]; });

      record("matrix_product" + suffix,
             median(rig, data.launcher(program, "matrix_product", static_cast<cl_int>(size),
                                       {size, size}, {tile, tile})));
      data.check("matrix_product" + suffix, size * size, 0, [&](size_t at) {
        double sum = 0;
        for (size_t step = 0; step < size; ++step)
          sum += double{data.x[at - at % size + step]} * data.y[step * size + at % size];
        return sum;
      });
    }
}

} // namespace bench
