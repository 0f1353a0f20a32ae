// Whether files would run on targets, as a table or as JSON.
#include "cli/common.h"
#include "frontend/kernel_files.h"
#include "model/json_text.h"
#include "pipeline/isolation.h"
#include "support/files.h"

#include <algorithm>
#include <array>
#include <unistd.h>

namespace clmend {
namespace {

enum Outcome : std::uint8_t { AsIs, Mended, CannotRun };

struct OutcomeName {
  std::string_view forPeople;
  std::string_view forPrograms;
  std::string_view colour;
};

constexpr std::array<OutcomeName, 3> outcomeNames = {{{"runs as is", "as-is", "\033[32m"},
                                                      {"mended", "mended", "\033[33m"},
                                                      {"cannot run", "cannot-run", "\033[31m"}}};

struct Row {
  std::string file;
  std::string target;
  Translation result;

  Outcome outcome() const {
    return !result.succeeded() ? CannotRun : result.rewrites.empty() ? AsIs : Mended;
  }

  std::string reason() const {
    const auto error = std::ranges::find(result.remarks, "error", &Remark::level);
    return error == result.remarks.end() ? "" : error->text;
  }
};

std::vector<std::string> filesIn(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const std::vector<std::string> found =
        std::filesystem::is_directory(path) ? kernelFilesIn(path, Depth::Tree) : std::vector{path};
    if (found.empty())
      throw Error("there is no .cl file in '" + path + "'");
    std::ranges::copy_if(found, std::back_inserter(files), [&](const std::string& file) {
      return std::ranges::count(files, file) == 0;
    });
  }
  return files;
}

/// A folder's files that others include are judged there, if they make no sense alone.
void dropFragments(std::vector<Row>& rows, const std::vector<std::string>& named) {
  std::set<std::pair<std::string, std::string>> included;
  for (const Row& row : rows)
    for (const std::string& header : row.result.includedFiles())
      if (row.outcome() != CannotRun)
        included.emplace(canonicalPath(header), row.target);
  std::erase_if(rows, [&](const Row& row) {
    return row.outcome() == CannotRun && included.contains({canonicalPath(row.file), row.target}) &&
           std::ranges::count(named, row.file) == 0;
  });
}

std::string tableOf(const std::vector<Row>& rows, bool useColour) {
  size_t fileWidth = 4;
  size_t targetWidth = 6;
  for (const Row& row : rows) {
    fileWidth = std::max(fileWidth, row.file.size());
    targetWidth = std::max(targetWidth, row.target.size());
  }
  const auto start = [&](std::string_view file, std::string_view target) {
    return padded(file, fileWidth + 2) + padded(target, targetWidth + 2);
  };
  std::string table = start("FILE", "TARGET") + "RESULT\n";
  for (const Row& row : rows) {
    const OutcomeName& name = outcomeNames[row.outcome()];
    table.append(start(row.file, row.target))
        .append(useColour ? name.colour : "")
        .append(name.forPeople)
        .append(useColour ? "\033[0m" : "");
    if (row.outcome() != AsIs)
      table +=
          " (" + (row.outcome() == Mended ? join(row.result.rewrites, ", ") : row.reason()) + ")";
    table += "\n";
  }
  return table;
}

/// Targets that have the same to say of a file share a heading.
std::string diagnosticsOf(const std::vector<Row>& rows) {
  std::string text;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const auto isAlike = [&](const Row& other) {
      return other.file == row->file && other.result.diagnostics == row->result.diagnostics;
    };
    if (row->result.diagnostics.empty() || std::any_of(rows.begin(), row, isAlike))
      continue;
    std::vector<std::string> targets;
    for (const Row& other : rows)
      if (isAlike(other))
        targets.push_back(other.target);
    text += "\n" + row->file + " for " + join(targets, ", ") + ":\n" + row->result.diagnostics;
  }
  return text;
}

std::string jsonOf(const std::vector<Row>& rows) {
  using Json = nlohmann::ordered_json;
  Json results = Json::array();
  for (const Row& row : rows) {
    Json remarks = Json::array();
    for (const Remark& remark : row.result.remarks)
      remarks.push_back({{"file", remark.file},
                         {"line", remark.line},
                         {"column", remark.column},
                         {"level", remark.level},
                         {"message", remark.text},
                         {"rewrite", remark.rewrite}});
    Json features = Json::array();
    for (const PlannedFeature& feature : row.result.features)
      features.push_back({{"name", feature.name},
                          {"support", nameOf(feature.support)},
                          {"rewrite", feature.rewrite},
                          {"file", feature.file},
                          {"line", feature.line},
                          {"column", feature.column}});
    results.push_back({{"file", row.file},
                       {"target", row.target},
                       {"result", outcomeNames[row.outcome()].forPrograms},
                       {"rewrites", row.result.rewrites},
                       {"reason", row.reason()},
                       {"diagnostics", remarks},
                       {"features", features}});
  }
  return printJson({{"clmend_check", 1}, {"results", results}});
}

std::vector<Translation> translateWithProgress(const std::vector<Request>& requests, size_t jobs) {
  const bool showsProgress = isatty(STDERR_FILENO) && environmentVariable("TERM") != "dumb";
  std::string line;
  const auto show = [&](size_t done) {
    line = "checked " + std::to_string(done) + " of " + std::to_string(requests.size());
    printError("\r" + line);
  };
  if (!showsProgress)
    return translateAll(requests, jobs);
  show(0);
  std::vector<Translation> results = translateAll(requests, jobs, show);
  printError("\r" + std::string(line.size(), ' ') + "\r");
  return results;
}

} // namespace

int CheckCommand::run() const {
  const std::vector<Profile> targets = resolveTargets(choices);
  const bool useColour = !asJson && wantsColour(STDOUT_FILENO);
  std::vector<Request> requests;
  std::vector<Row> rows;
  for (const std::string& file : filesIn(paths)) {
    const std::string source = readSource(file);
    for (size_t index = 0; index < targets.size(); ++index) {
      Request& request = requests.emplace_back(requestFor(targets[index], choices, Purpose::Check));
      request.job.name = sourceName(file);
      request.job.source = source;
      request.useColour = useColour;
      rows.push_back({request.job.name, choices.targets[index], {}});
    }
  }
  std::vector<Translation> results = translateWithProgress(requests, jobs);
  for (size_t index = 0; index < rows.size(); ++index)
    rows[index].result = std::move(results[index]);
  dropFragments(rows, paths);

  print(asJson ? jsonOf(rows) : tableOf(rows, useColour) + diagnosticsOf(rows));
  const Outcome worst = std::ranges::max_element(rows, {}, &Row::outcome)->outcome();
  return worst == CannotRun || (worst == Mended && mendsAreErrors) ? DoesNotFit : Done;
}

} // namespace clmend
