#include "run_kernel/judge.hpp"

#include "support/workbench.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <iterator>
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace host {
namespace {

constexpr std::size_t bufferLength = 256;

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::runtime_error("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

std::optional<std::string> headerValue(const std::string& source, const std::string& key) {
  const std::string marker = "// " + key + ":";
  const std::size_t found = source.find(marker);
  if (found == std::string::npos)
    return std::nullopt;
  const std::size_t start = found + marker.size();
  std::string value = source.substr(start, source.find_first_of("\r\n", start) - start);
  value.erase(value.find_last_not_of(" \t") + 1);
  return value.erase(0, value.find_first_not_of(" \t"));
}

template <class Number>
std::vector<Number> parseNumbers(const std::string& text) {
  std::istringstream stream(text);
  std::vector<Number> numbers;
  for (Number number{}; !stream.eof(); numbers.push_back(number))
    if (!(stream >> number))
      throw std::runtime_error("not a list of numbers: " + text);
  return numbers;
}

bool containsInAnyCase(const std::string& text, const std::string& word) {
  auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return !std::ranges::search(text, word, {}, lower, lower).empty();
}

std::string firstError(const std::string& log) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);)
    if (containsInAnyCase(line, "error"))
      return line;
  return "";
}

void launchAsHeaderSays(const Workbench& bench, cl_kernel kernel, const std::string& source) {
  auto sizes = [&](const std::string& key) -> std::vector<std::size_t> {
    const auto value = headerValue(source, key);
    if (value == "max")
      return {queryValue<std::size_t>(clGetKernelWorkGroupInfo, kernel, bench.device,
                                      CL_KERNEL_WORK_GROUP_SIZE)};
    return value ? parseNumbers<std::size_t>(*value) : std::vector<std::size_t>{};
  };
  const auto global = sizes("global");
  auto local = sizes("local");
  if (global.empty() || global.size() > 3 || local.size() > global.size())
    throw std::runtime_error("`global` needs one to three sizes, and `local` no more than it");
  if (!local.empty())
    local.resize(global.size(), 1);
  check(clEnqueueNDRangeKernel(bench.queue, kernel, global.size(), nullptr, global.data(),
                               local.empty() ? nullptr : local.data(), 0, nullptr, nullptr));
}

std::string runAndCompare(const Workbench& bench, cl_program program, const std::string& source) {
  const auto expectation = headerValue(source, "expect");
  if (!expectation)
    throw std::runtime_error("the header has neither `expect` nor `refuse`");
  const auto expected = parseNumbers<cl_int>(*expectation);

  std::vector<cl_int> input(bufferLength);
  std::iota(input.begin(), input.end(), 0);
  const auto in = bench.createBuffer(input);
  const auto out = bench.createBuffer(std::vector<cl_int>(bufferLength));
  const auto kernel = createKernel(program, "test");
  setArguments(kernel, out, in);
  launchAsHeaderSays(bench, kernel, source);

  auto actual = bench.readBuffer<cl_int>(out);
  actual.resize(std::min(expected.size(), bufferLength));
  if (actual == expected)
    return passVerdict;
  std::string verdict = "wrong";
  for (cl_int value : actual)
    verdict.append(" ").append(std::to_string(value));
  return verdict;
}

} // namespace

std::string judge(const std::filesystem::path& path,
                  const std::optional<std::string>& options) try {
  const std::string source = readFile(path);
  const std::string buildOptions = options.value_or(headerValue(source, "options").value_or(""));
  const auto refusal = headerValue(source, "refuse");

  const auto gpus = findDevices(CL_DEVICE_TYPE_GPU);
  const Workbench bench(gpus.empty() ? firstDevice() : gpus.front());
  const auto program = bench.createProgram(source);
  if (clBuildProgram(program, 1, &bench.device, buildOptions.c_str(), nullptr, nullptr)) {
    const std::string log = bench.buildLog(program);
    return refusal && containsInAnyCase(log, *refusal) ? passVerdict
                                                       : "build-fail " + firstError(log);
  }
  return refusal ? "not-refused" : runAndCompare(bench, program, source);
} catch (const std::exception& error) {
  return std::string("run-fail ") + error.what();
}

} // namespace host
