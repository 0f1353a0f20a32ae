#include "support/cache.h"

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <algorithm>
#include <sys/stat.h>
#include <unistd.h>

namespace clmend {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view extension = ".entry";

/// An entry is this line, then the value.
std::string headerFor(std::string_view key, std::string_view value) {
  return "clmend-cache 1 " + digest(digest(key).append(value)) + "\n";
}

/// Entries become code that runs, so a folder that another user could fill is not used.
bool makePrivate(const fs::path& folder) {
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         ((status.st_mode & 077) == 0 || chmod(folder.c_str(), status.st_mode & 0700) == 0);
}

bool isAbandonedDraft(const fs::directory_entry& file) {
  std::error_code ignored;
  return file.path().filename().string().starts_with(StagedFile::draftPrefix) &&
         file.last_write_time(ignored) < fs::file_time_type::clock::now() - std::chrono::hours(1);
}

/// Reading every entry's size costs several microseconds for each.
bool isCrowded(const fs::path& folder) {
  constexpr int fewEntries = 256;
  std::error_code error;
  fs::directory_iterator file(folder, error);
  for (int count = 0; count < fewEntries && file != fs::directory_iterator(); ++count)
    file.increment(error);
  return file != fs::directory_iterator();
}

/// True once for about every `interval` bytes. Processes share no count, so the key draws the lot.
bool isTurnToTidy(std::string_view key, size_t bytes, std::uintmax_t interval) {
  return std::hash<std::string_view>()(key) % std::max<std::uintmax_t>(interval, 1) < bytes;
}

} // namespace

Cache Cache::ofUser() {
  const fs::path cacheHome = environmentVariable("XDG_CACHE_HOME");
  if (cacheHome.is_absolute())
    return Cache(cacheHome / "clmend");
  const fs::path home = environmentVariable("HOME");
  return Cache(home.is_absolute() ? home / ".cache" / "clmend" : fs::path());
}

fs::path Cache::pathOf(std::string_view key) const {
  return folder_ / digest(key).append(extension);
}

std::optional<std::string> Cache::load(std::string_view key) const {
  if (!makePrivate(folder_))
    return std::nullopt;
  const fs::path path = pathOf(key);
  const std::optional<std::string> entry = tryReadFile(path);
  if (!entry)
    return std::nullopt;
  std::string value = entry->substr(entry->find('\n') + 1);
  if (!entry->starts_with(headerFor(key, value)))
    return std::nullopt;
  std::error_code ignored;
  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return value;
}

void Cache::store(std::string_view key, std::string_view value) const {
  if (folder_.empty())
    return;
  std::error_code ignored;
  fs::create_directories(folder_.parent_path(), ignored);
  mkdir(folder_.c_str(), 0700);
  if (!makePrivate(folder_))
    return;
  // writeFile would follow a link, and wait on a pipe.
  if (const auto old = fs::symlink_status(pathOf(key), ignored);
      fs::exists(old) && !fs::is_regular_file(old))
    fs::remove(pathOf(key), ignored);
  try {
    writeFile(pathOf(key), headerFor(key, value).append(value), 0600);
  } catch (const Error&) {
    return; // A full or read-only disk only costs time.
  }
  if (!isCrowded(folder_))
    shrinkTo(capacity_);
  else if (isTurnToTidy(key, headerFor(key, value).size() + value.size(), capacity_ / 128))
    shrinkTo(capacity_ - capacity_ / 16);
}

Cache::Usage Cache::shrinkTo(std::uintmax_t bytes) const {
  struct Entry {
    fs::path path;
    std::uintmax_t size;
    fs::file_time_type used;
  };
  std::vector<Entry> entries;
  Usage usage;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error), end; file != end; file.increment(error)) {
    if (isAbandonedDraft(*file))
      fs::remove(file->path(), error);
    const std::uintmax_t size = file->file_size(error);
    if (error || file->path().extension() != extension)
      continue;
    entries.push_back({file->path(), size, file->last_write_time(error)});
    usage.bytes += size;
  }
  std::ranges::sort(entries, std::greater{}, &Entry::used);
  for (; usage.bytes > bytes; entries.pop_back()) {
    fs::remove(entries.back().path, error);
    usage.bytes -= entries.back().size;
  }
  usage.entries = entries.size();
  return usage;
}

} // namespace clmend
