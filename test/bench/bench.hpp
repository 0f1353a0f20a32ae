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
  std::string source;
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

cl::Program built(const Rig& rig, const std::string& options);
/// Built past the loader and its layers, through the table that every object begins with.
cl::Program builtAlone(const Rig& rig, const std::string& options);

void measureCasts(const Rig& rig);
void measureDoubles(const Rig& rig);
void measureFunctions(const Rig& rig);
void measureGroups(const Rig& rig);
void measureHalves(const Rig& rig);
void measureImages(const Rig& rig);
void measureOverheads(const Rig& rig);

} // namespace bench
