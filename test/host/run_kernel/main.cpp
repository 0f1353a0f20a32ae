// Runs self-checking kernels in a child process. judge.hpp describes their header.
#include "run_kernel/isolate.hpp"
#include "run_kernel/judge.hpp"

#include <CLI/CLI.hpp>

#include <iostream>
#include <set>

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> listCases(const std::vector<std::string>& arguments) {
  std::vector<fs::path> cases;
  for (const std::string& argument : arguments) {
    if (!fs::is_directory(argument)) {
      cases.emplace_back(argument);
      continue;
    }
    std::set<fs::path> sorted;
    for (const auto& entry : fs::directory_iterator(argument))
      if (entry.path().extension() == ".cl")
        sorted.insert(entry.path());
    cases.insert(cases.end(), sorted.begin(), sorted.end());
  }
  return cases;
}

} // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> arguments;
  std::string optionsText;
  unsigned timeoutSeconds = 60;
  CLI::App app("Run self-checking OpenCL kernels");
  app.add_option("cases", arguments, "Files, or folders of .cl files");
  const auto* optionsFlag =
      app.add_option("--options", optionsText, "Build options, in place of the header's");
  app.add_option("--timeout", timeoutSeconds, "Seconds for each case")->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  const auto options = *optionsFlag ? std::optional(optionsText) : std::nullopt;

  const auto cases = listCases(arguments);
  if (cases.empty())
    throw std::runtime_error("no case to run");
  std::size_t failed = 0;
  const auto judge = [&](std::size_t index) { return host::judge(cases[index], options); };
  for (std::size_t next = 0; next < cases.size();)
    for (const std::string& verdict : host::isolate(judge, next, cases.size(), timeoutSeconds)) {
      std::cout << cases[next++].filename().string() << '\t' << verdict << std::endl;
      failed += verdict != host::passVerdict;
    }
  std::cout << cases.size() - failed << " passed, " << failed << " failed\n";
  return failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "run-kernel: " << error.what() << '\n';
  return 1;
}
