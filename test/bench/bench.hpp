// What the measurements share.
#pragma once

#include <CL/opencl.hpp>
#include <algorithm>
#include <chrono>
#include <iostream>
#include <vector>

namespace bench {

struct Rig {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  cl::Program program;
  bool isGpu = false;
};

template <typename Work>
double millisecondsOf(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The median time of `work` and a clFinish, after runs that warm it up.
template <typename Work>
double median(const Rig& rig, Work work, int runs = 9) {
  std::vector<double> times;
  for (int run = -3; run < runs; ++run) {
    const double time = millisecondsOf([&] {
      work();
      rig.queue.finish();
    });
    if (run >= 0)
      times.push_back(time);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// One line for compare.py.
inline void record(const std::string& name, double milliseconds) {
  std::cout << name << '\t' << milliseconds << std::endl;
}

void measureCasts(const Rig& rig);
void measureImages(const Rig& rig);
void measureOverheads(const Rig& rig);

} // namespace bench
