// libFuzzer's entry to the parser that PARSER names. A parser may throw Error, and nothing else,
// and what it accepts must survive being written and read again.
#include "model/build_options.h"
#include "model/bundle.h"
#include "model/clinfo.h"
#include "model/profile_json.h"
#include "model/quirks.h"
#include "programs/envelope.h"
#include "support/cache.h"
#include "support/encoding.h"
#include "support/files.h"

#include <unistd.h>

namespace {

using namespace clmend;

void expect(bool condition) {
  if (!condition)
    std::abort();
}

/// No mutation would get past the digest, so an input is also tried as a body under a right one.
std::string sealed(const std::string& opening, const std::string& body) {
  return opening + digest(body) + "\n" + body;
}

template <typename Parse>
void tryTo(Parse parse) {
  try {
    parse();
  } catch (const Error& error) {
    expect(*error.what() != '\0');
  }
}

void fuzzOptions(const std::string& input) {
  const BuildOptions options = BuildOptions::parse(input);
  const BuildOptions again = BuildOptions::parse(options.text());
  expect(options.dialect() == again.dialect() && options.options.size() == again.options.size());
  for (const BuildOptions::Option& option : options.options)
    expect(option.definition().starts_with(option.macroName()));

  // A word that a shell has split stays one word, whatever is in it.
  const BuildOptions word = BuildOptions::fromWords({"-DX=" + input, "-w"});
  const BuildOptions reread = BuildOptions::parse(word.text());
  expect(reread.options.size() == 2 && reread.options[0].value == "X=" + input);
}

void fuzzManifest(const std::string& input) {
  tryTo([&] {
    if (const std::optional<Manifest> manifest = Manifest::find(input))
      [&]() noexcept { expect(Manifest::find(manifest->comment()) == manifest); }();
  });
}

void fuzzEnvelope(const std::string& input) {
  for (const std::string& bytes : {input, sealed("clmend-binary 1 ", input)})
    tryTo([&] {
      if (const std::optional<Envelope> envelope = Envelope::open(bytes))
        [&]() noexcept { expect(Envelope::open(envelope->seal())->seal() == envelope->seal()); }();
    });
}

void fuzzBundle(const std::string& input) {
  for (const std::string& bytes : {input, sealed("clmend-bundle 1 ", input)})
    tryTo([&] {
      const Bundle bundle = Bundle::open(bytes);
      expect(bundle.byPreference().size() == bundle.variants.size());
      [&]() noexcept { expect(Bundle::open(bundle.seal()).seal() == bundle.seal()); }();
    });
}

void fuzzProfile(const std::string& input) {
  tryTo([&] {
    const Profile profile = profileFromJson(input, "input");
    [&]() noexcept { expect(profileFromJson(profileToJson(profile), "output") == profile); }();
  });
  tryTo([&] {
    for (const DeviceFacts& device : devicesInClinfo(input, "input"))
      expect(!profileWithQuirks(device, presumedQuirks(device), {}).dialects.empty());
  });
}

void fuzzCache(const std::string& input) {
  const std::filesystem::path folder = "cache-" + std::to_string(getpid());
  const Cache cache(folder);
  cache.store("key", input);
  expect(cache.load("key") == input);
  const std::filesystem::path entry = *std::filesystem::directory_iterator(folder);
  std::filesystem::remove(entry);
  writeFile(entry, input);
  // The fuzzer watches comparisons, and so can work out a whole entry.
  if (const std::optional<std::string> value = cache.load("key"))
    expect(input.ends_with("\n" + *value) && contains(input, digest(digest("key") + *value)));
  std::filesystem::remove_all(folder);
  tryTo([&] { JobResult::deserialise(input); });
}

void fuzzText(const std::string& input) {
  const std::string text = asUtf8(input);
  expect(asUtf8(text) == text);
  if (encodingOf(input) == Encoding::Bytes)
    expect(encodedLike(input, plainText(input)) == input);
  else
    expect(plainText(encodedLike(input, plainText(input))).size() <= 2 * input.size());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const auto fuzz = std::map<std::string, void (*)(const std::string&)>{
      {"options", fuzzOptions}, {"manifest", fuzzManifest}, {"envelope", fuzzEnvelope},
      {"bundle", fuzzBundle},   {"profile", fuzzProfile},   {"cache", fuzzCache},
      {"text", fuzzText}}.at(environmentVariable("PARSER"));
  fuzz({data, size});
  return 0;
}
