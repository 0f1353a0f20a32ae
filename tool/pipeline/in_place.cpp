// Files share headers, and an edit that suits one can change what another means. So each file is
// rewritten alone, the edits are merged, and every file that they reach is read again to see that
// it means what it should.
#include "pipeline/in_place.h"

#include "frontend/kernel_files.h"
#include "frontend/limits.h"
#include "model/manifest.h"
#include "output/lines.h"
#include "pipeline/isolation.h"
#include "support/encoding.h"
#include "support/error.h"
#include "support/files.h"

#include <algorithm>

namespace clmend {
namespace fs = std::filesystem;
namespace {

struct Unit {
  std::string name;
  /// False for a neighbour that only shares a header, and is not to be edited.
  bool isGiven = true;
  Translation alone = {};
  /// Canonical paths, its own among them.
  NameSet reads = {};
  std::string objection = {};

  bool isAccepted() const { return isGiven && alone.succeeded() && objection.empty(); }
  bool readsAnyOf(const FileTable& files) const {
    return std::ranges::any_of(files, [&](const auto& file) { return reads.contains(file.first); });
  }
};

class Merger {
public:
  explicit Merger(Request pattern) : pattern_(std::move(pattern)) {}

  InPlaceEdits run(const std::vector<std::string>& files) {
    add(files, true);
    dropIncludedUnits();
    add(neighbours(), false);
    while (!merge() || !verify()) {
    }

    InPlaceEdits edits;
    for (const Unit& unit : units_) {
      if (!unit.isGiven)
        continue;
      edits.diagnostics += unit.alone.diagnostics;
      if (!unit.objection.empty())
        edits.diagnostics += unit.name + ": error: cannot edit in place: " + unit.objection + "\n";
      if (!unit.isAccepted())
        edits.refused.push_back(unit.name);
    }
    for (const auto& [path, text] : edited_) {
      const InPlaceEdits::Change& change = edits.changes.emplace_back(changeOf(path, text));
      if (!seen_.contains(path) && contains(text, renamedSuffix))
        edits.diagnostics += change.path + ": note: names in this header now end in '" +
                             std::string(renamedSuffix) +
                             "'; host code that includes it was not examined\n";
    }
    return edits;
  }

private:
  Request requestFor(const std::string& name) const {
    Request request = pattern_;
    const auto edited = edited_.find(canonicalPath(name));
    request.job.name = name;
    request.job.source =
        edited == edited_.end() ? readFile(name, limits::fileBytes + 1) : edited->second;
    request.overlay = edited_;
    return request;
  }

  void add(const std::vector<std::string>& files, bool areGiven) {
    std::vector<Request> requests;
    for (const std::string& file : files)
      if (seen_.insert(canonicalPath(file)).second)
        requests.push_back(requestFor(file));
    std::vector<Translation> results = translateAll(requests);
    for (size_t index = 0; index < results.size(); ++index) {
      Unit& unit =
          units_.emplace_back(Unit{requests[index].job.name, areGiven, std::move(results[index])});
      unit.reads = {canonicalPath(unit.name)};
      for (const std::string& header : unit.alone.includedFiles())
        unit.reads.insert(canonicalPath(header));
    }
  }

  /// A header is judged where it is included, unless it has faults that show when it stands alone.
  void dropIncludedUnits() {
    for (auto unit = units_.begin(); unit != units_.end();) {
      const std::string path = canonicalPath(unit->name);
      const auto readers = std::ranges::count_if(
          units_, [&](const Unit& other) { return other.reads.contains(path); });
      unit = readers > 1 && unit->alone.edits.empty() ? units_.erase(unit) : unit + 1;
    }
  }

  /// The kernels that may include a file to be edited: those beside it, and if it is a header, all
  /// that are under the working folder with it.
  std::vector<std::string> neighbours() const {
    std::set<std::pair<std::string, Depth>> folders;
    NameSet names;
    for (const Unit& unit : units_)
      if (!unit.alone.edits.empty())
        for (const std::string& path : unit.reads) {
          folders.emplace(fs::path(path).parent_path(), Depth::OneFolder);
          if (unit.alone.edits.contains(path) && path != canonicalPath(unit.name) &&
              !fs::proximate(path).string().starts_with("../"))
            folders.emplace(".", Depth::Tree);
          names.insert(fs::path(path).filename());
        }
    std::vector<std::string> found;
    for (const auto& [folder, depth] : folders)
      for (const std::string& file : kernelFilesIn(folder, depth)) {
        const std::string text = decodeText(tryReadFile(file).value_or(""));
        if (std::ranges::any_of(names, [&](const auto& name) { return contains(text, name); }))
          found.push_back(fs::proximate(file));
      }
    return found;
  }

  /// These two return false if they had to give up a unit's edits.
  bool merge() {
    edited_.clear();
    for (Unit& unit : units_) {
      if (!unit.isAccepted())
        continue;
      for (const auto& [path, text] : unit.alone.edits) {
        std::string& merged = edited_.try_emplace(path, text).first->second;
        std::optional<std::string> both = mergeLines(plainText(readFile(path)), merged, text);
        if (!both) {
          unit.objection = "another file needs a different edit of " + fs::proximate(path).string();
          return false;
        }
        merged = *std::move(both);
      }
    }
    return true;
  }

  bool verify() {
    std::vector<Unit*> reached;
    std::vector<Request> requests;
    for (Unit& unit : units_)
      if (unit.readsAnyOf(edited_)) {
        reached.push_back(&unit);
        requests.push_back(requestFor(unit.name));
      }
    const std::vector<Translation> results = translateAll(requests);
    for (size_t index = 0; index < results.size(); ++index) {
      const Translation& after = results[index];
      Unit& unit = *reached[index];
      const bool isSettled = !unit.isAccepted() || (after.succeeded() && after.edits.empty());
      if (after.meaning != unit.alone.meaning || !isSettled) {
        protect(unit);
        return false;
      }
    }
    return true;
  }

  void protect(Unit& victim) {
    bool hasCulprit = false;
    for (Unit& unit : units_)
      if (&unit != &victim && unit.isAccepted() && victim.readsAnyOf(unit.alone.edits)) {
        unit.objection = "the edit would not be right for " + victim.name +
                         ", which reads the same file" +
                         (victim.isGiven ? "" : "; name both, or use -o");
        hasCulprit = true;
      }
    if (!hasCulprit)
      victim.objection = "the edited file would need editing again; use -o";
  }

  static InPlaceEdits::Change changeOf(const std::string& path, const std::string& text) {
    InPlaceEdits::Change change{fs::proximate(path), readFile(path), {}};
    if (encodedLike(change.before, plainText(change.before)) != change.before)
      throw Error("cannot keep the encoding of '" + change.path + "', which is damaged UTF-16");
    change.after = encodedLike(change.before, text);
    return change;
  }

  Request pattern_;
  std::vector<Unit> units_;
  NameSet seen_;
  FileTable edited_;
};

} // namespace

InPlaceEdits editsInPlace(const std::vector<std::string>& files, const Request& pattern) {
  return Merger(pattern).run(files);
}

} // namespace clmend
