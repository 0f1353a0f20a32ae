// rewriting FILE: times the runtime's request to lower FILE's images, first cold and then cached.
#include "model/targets.h"
#include "programs/jobs.h"
#include "support/files.h"

#include <chrono>
#include <iostream>

int main(int argc, char** argv) try {
  using namespace clmend;
  const Profile target = resolveTarget("no-images", {}, nullptr).profile;
  const Job job{"<source>", readFile(argc > 1 ? argv[1] : ""), "", {}, target, target, {}, {}};
  for (const char* name : {"cold", "cached"}) {
    const auto start = std::chrono::steady_clock::now();
    const JobResult result = runJob(job, "benchmark");
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (result.verdict != JobResult::Verdict::Adapted)
      throw std::runtime_error("nothing was lowered\n" + result.diagnostics);
    std::cout << name << '\t' << time.count() << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "rewriting: " << error.what() << '\n';
  return 1;
}
