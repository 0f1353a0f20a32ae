#include "support/cache.h"
#include "support/files.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace clmend {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

struct CacheTest : testing::Test {
  ~CacheTest() override { fs::remove_all(folder); }

  std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

  static void age(const fs::path& file) {
    fs::last_write_time(file, fs::last_write_time(file) - 2h);
  }

  const fs::path folder = testing::TempDir() + "clmend-cache-" + std::to_string(getpid());
  const Cache cache{folder};
};

TEST_F(CacheTest, IsPrivate) {
  fs::create_directory(folder);
  fs::permissions(folder, fs::perms::all);
  cache.store("key", "value");
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(files().at(0)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(CacheTest, MissesEveryDamagedEntry) {
  cache.store("key", "value");
  const fs::path file = files().at(0);
  const std::string whole = readFile(file);
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      fs::remove(file);
      writeFile(file, damaged);
      EXPECT_EQ(cache.load("key"), std::nullopt) << damaged;
    }
  }
}

TEST_F(CacheTest, MissesEntryOfAnotherKey) {
  cache.store("one", "1");
  const std::string entry = readFile(files().at(0));
  cache.store("two", "2");
  for (const fs::path& file : files())
    writeFile(file, entry);
  EXPECT_EQ(cache.load("one"), "1");
  EXPECT_EQ(cache.load("two"), std::nullopt);
}

TEST_F(CacheTest, DropsLeastRecentlyUsed) {
  const Cache small(folder, 2500);
  const std::string value(1000, 'x');
  small.store("used", value);
  small.store("idle", value);
  for (const fs::path& file : files())
    age(file);
  ASSERT_TRUE(small.load("used"));
  small.store("new", value);
  EXPECT_TRUE(small.load("used"));
  EXPECT_TRUE(small.load("new"));
  EXPECT_FALSE(small.load("idle"));
}

TEST_F(CacheTest, StaysWithinCapacityWhenCrowded) {
  constexpr std::uintmax_t capacity = 100'000;
  const Cache crowded(folder, capacity);
  for (int entry = 0; entry < 1500; ++entry)
    crowded.store(std::to_string(entry), std::string(100, 'x'));
  const Cache::Usage usage = crowded.shrinkTo(UINTMAX_MAX);
  EXPECT_LE(usage.bytes, capacity);
  EXPECT_GT(usage.bytes, capacity * 3 / 4);
}

TEST_F(CacheTest, SweepsUpAfterKilledWriters) {
  cache.store("key", "value");
  const fs::path stale = folder / (std::string(StagedFile::draftPrefix) + "1");
  const fs::path fresh = folder / (std::string(StagedFile::draftPrefix) + "2");
  writeFile(stale, "half");
  writeFile(fresh, "half");
  age(stale);
  cache.store("key", "value");
  EXPECT_FALSE(fs::exists(stale));
  EXPECT_TRUE(fs::exists(fresh));
}

TEST_F(CacheTest, KeepsOldEntryWhenFull) {
  cache.store("key", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight{100, before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  cache.store("key", std::string(1000, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(cache.load("key"), "old");
  EXPECT_EQ(files().size(), 1U);
}

TEST_F(CacheTest, EightProcessesSeeOnlyWholeEntries) {
  constexpr size_t size = 100'000;
  cache.store("key", std::string(size, 'a'));
  for (char letter = 'a'; letter < 'a' + 8; ++letter)
    if (fork() == 0) {
      for (int round = 0; round < 20; ++round) {
        cache.store("key", std::string(size, letter));
        const std::string value = cache.load("key").value_or("!");
        if (value != std::string(size, value[0]))
          _exit(1);
      }
      _exit(0);
    }
  int children = 0;
  for (int status = 0; wait(&status) > 0; ++children)
    EXPECT_EQ(status, 0);
  EXPECT_EQ(children, 8);
}

} // namespace
} // namespace clmend
