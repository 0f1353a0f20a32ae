#include "programs/mentions.h"

#include "model/build_options.h"
#include "support/files.h"

#include <algorithm>
#include <functional>

namespace clmend {
namespace fs = std::filesystem;
namespace {

std::string withoutComments(std::string_view text) {
  std::string code;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("/*"))
      at += std::min(rest.find("*/", 2), rest.size()) + 2;
    else if (rest.starts_with("//"))
      at += std::min(rest.find('\n'), rest.size());
    else
      code += text[at++];
  }
  return code;
}

bool namesImage(std::string_view code) {
  return std::ranges::any_of(shapeNames, [&](std::string_view shape) {
    return contains(code, "image" + std::string(shape) + "_t");
  });
}

class Search {
public:
  using Test = std::function<bool(std::string_view line)>;

  Search(const Job& job, Test isMention) : job_(job), isMention_(std::move(isMention)) {
    for (const BuildOptions::Option& option : BuildOptions::parse(job.options).options)
      if (option.flag == "-I")
        folders_.emplace_back(option.value);
  }

  bool finds() { return isMention_(job_.options) || finds(job_.source, "."); }

private:
  bool finds(std::string_view text, const fs::path& folder) {
    return std::ranges::any_of(split(withoutComments(text), "\r\n"), [&](const std::string& line) {
      const std::vector<std::string> parts = split(line, "\"<>");
      return isMention_(line) ||
             (parts.size() > 1 && join(split(parts[0], " \t"), "") == "#include" &&
              findsInHeader(parts[1], folder));
    });
  }

  bool findsInHeader(const std::string& name, const fs::path& includer) {
    if (const auto header = job_.headers.find(name); header != job_.headers.end())
      return seen_.insert(name).second && finds(header->second, ".");
    std::vector<fs::path> folders = folders_;
    folders.push_back(includer);
    return std::ranges::any_of(folders, [&](const fs::path& folder) {
      std::error_code ignored;
      const fs::path path = fs::canonical(folder / name, ignored);
      return seen_.insert(path).second && finds(tryReadFile(path).value_or(""), path.parent_path());
    });
  }

  const Job& job_;
  Test isMention_;
  std::vector<fs::path> folders_ = {"."};
  NameSet seen_;
};

} // namespace

bool mentionsImages(const Job& job) { return Search(job, namesImage).finds(); }

bool mentionsOfferedMacro(const Job& job) {
  MacroTable offered = job.offeredMacros(300);
  for (const auto& macro : job.driver.value_or(job.target).predefinedMacros(300))
    if (offered.emplace(macro).first->second == macro.second)
      offered.erase(macro.first);
  if (!job.target.dialects.empty()) // The source may be told of a newer OpenCL C than the newest.
    if (auto dialect =
            job.offeredMacros(*job.target.dialects.rbegin()).extract("__OPENCL_C_VERSION__"))
      offered.insert(std::move(dialect));
  const auto namesOne = [&](std::string_view line) {
    return !contains(line, "OPENCL EXTENSION") &&
           std::ranges::any_of(offered,
                               [&](const auto& macro) { return contains(line, macro.first); });
  };
  return !offered.empty() && Search(job, namesOne).finds();
}

} // namespace clmend
