#include "frontend/source_files.h"

#include "frontend/kernel_files.h"
#include "frontend/limits.h"
#include "support/encoding.h"
#include "support/files.h"

#include <llvm/Support/Path.h>

namespace clmend {
namespace vfs = llvm::vfs;
namespace {

class OpenFile : public vfs::File {
public:
  OpenFile(const std::string& text, vfs::Status status) : text_(text), status_(std::move(status)) {}

  llvm::ErrorOr<vfs::Status> status() override { return status_; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, int64_t,
                                                               bool, bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(text_, name);
  }

private:
  const std::string& text_;
  vfs::Status status_;
};

vfs::Status makeStatus(const std::string& path, llvm::sys::fs::UniqueID id, size_t size,
                       llvm::sys::fs::file_type type) {
  return {path, id, {}, 0, 0, size, type, llvm::sys::fs::all_all};
}

} // namespace

std::string normalPath(std::string_view path) {
  llvm::SmallString<128> normal(path);
  llvm::sys::path::remove_dots(normal);
  return normal.empty() ? "." : normal.str().str();
}

SourceFiles::SourceFiles(const Job& job, Cleaner cleaner, const FileTable* overlay)
    : ProxyFileSystem(vfs::getRealFileSystem()), job_(job), cleaner_(cleaner), overlay_(overlay) {
  provide(job.name, job.source);
  for (const auto& [name, text] : job.headers)
    provide(std::string(virtualFolder) + "/" + name, text);
}

void SourceFiles::provide(const std::string& path, std::string_view bytes) {
  File& file = files_[normalPath(path)];
  file.text = overlay_ ? plainText(bytes) : decodeText(bytes);
  file.fault = limits::faultOfText(bytes.size() > limits::fileBytes ? bytes : file.text);
  if (!file.fault.empty())
    file.text.clear();
  file.strays = cleaner_ ? cleaner_(file.text) : std::vector<Stray>();
  // The commands write their main file out decoded, but a driver gets the rest as they are.
  if (cleaner_ && !overlay_ && encodingOf(bytes) != Encoding::Bytes &&
      (job_.driver || path != job_.name))
    file.strays.push_back({0, "the UTF-16 encoding, which no driver reads", true});
  // The real identity lets `#pragma once` know a file by two paths.
  const auto real = ProxyFileSystem::status(path);
  file.status = makeStatus(path, real ? real->getUniqueID() : vfs::getNextVirtualUniqueID(),
                           file.text.size(), llvm::sys::fs::file_type::regular_file);
}

const SourceFiles::File* SourceFiles::find(const std::string& path) {
  const std::string normal = normalPath(path);
  if (!files_.contains(normal) && !normal.starts_with(virtualFolder)) {
    std::optional<std::string> bytes = tryReadFile(normal, limits::fileBytes + 1);
    if (overlay_ && overlay_->contains(canonicalPath(normal)))
      bytes = overlay_->at(canonicalPath(normal));
    dependencies_[normal] = bytes ? digest(*bytes) : "";
    if (bytes)
      provide(normal, *bytes);
  }
  const auto file = files_.find(normal);
  return file == files_.end() ? nullptr : &file->second;
}

bool SourceFiles::readFromDisk() const {
  return llvm::any_of(dependencies_, [](const auto& file) { return !file.second.empty(); });
}

llvm::ErrorOr<vfs::Status> SourceFiles::status(const llvm::Twine& path) {
  if (const auto real = ProxyFileSystem::status(path); real && real->isDirectory())
    return real;
  if (const File* file = find(path.str()))
    return vfs::Status::copyWithNewName(file->status, path);
  // Every other folder is taken to exist, so that each header sought in it is noted.
  return makeStatus(path.str(), vfs::getNextVirtualUniqueID(), 0,
                    llvm::sys::fs::file_type::directory_file);
}

llvm::ErrorOr<std::unique_ptr<vfs::File>> SourceFiles::openFileForRead(const llvm::Twine& path) {
  const File* file = find(path.str());
  if (!file)
    return std::make_error_code(std::errc::no_such_file_or_directory);
  return std::make_unique<OpenFile>(file->text, vfs::Status::copyWithNewName(file->status, path));
}

} // namespace clmend
