// Prints a rewrite's section of the manual, whose examples are tested.
#include "cli/common.h"
#include "cli/descriptions.h"
#include "model/cures.h"
#include "model/quirks.h"
#include "model/rewrites.h"
#include "support/embedded.h"
#include "support/error.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

namespace clmend {

/// docs/rewrites.md.
std::span<const EmbeddedFile> manualPages();

namespace {

std::string withoutMarkup(std::string text) {
  const llvm::Regex markup(
      R"(\[([^]]*)\]\([^)]*\.md[^)]*\)|\[([^]]*)\]\(#[^)]*\)|\*\*([^*]*)\*\*)");
  while (markup.match(text))
    text = markup.sub(R"(\1\2\3)", text);
  return text;
}

/// An example is a diff, whose first line is "@@ COMMAND @@".
std::string beforeAndAfter(llvm::StringRef diff) {
  const auto [heading, body] = diff.split('\n');
  std::string before;
  std::string after;
  llvm::SmallVector<llvm::StringRef> lines;
  body.split(lines, '\n');
  for (const llvm::StringRef line : lines) {
    const std::string text = line.size() > 1 ? "    " + line.drop_front().str() + "\n" : "\n";
    before += line.starts_with("+") ? "" : text;
    after += line.starts_with("-") ? "" : text;
  }
  return "Before:\n" + before + "After '" + heading.trim("@ ").str() + "':\n" + after;
}

std::string sectionOn(const std::string& name) {
  const llvm::StringRef page = manualPages()[0].text;
  const llvm::StringRef section = page.split("\n## " + name + "\n").second.split("\n## ").first;
  const auto [reason, rest] = section.split("```diff\n");
  const auto [example, refusals] = rest.split("\n```\n");
  return withoutMarkup(reason.str()) + beforeAndAfter(example) + withoutMarkup(refusals.str());
}

} // namespace

int explain(const std::string& name) {
  const auto field = [](std::string_view label, std::string_view text) {
    return text.empty() ? "" : "  " + padded(label, 12) + std::string(text) + "\n";
  };
  if (const Rewrite* rewrite = findRewrite(name))
    print(name + ": " + summaryOf(*rewrite) + "\n" +
          field("Supplies", describeFeatures(rewrite->supplies)) +
          field("Needs", describeFeatures(rewrite->needs)) + sectionOn(name));
  else if (const Quirk* quirk = findQuirk(name))
    print(name + ": a quirk. The driver " + std::string(quirk->fault) + ".\n" +
          field("Seen on", sightingsOf(*quirk)) + field("Remedy", remedyOf(*quirk)) +
          field("Applies to", reachOf(*quirk)) + field("Reference", quirk->reference));
  else if (const Cure* cure = findCure(name))
    print(name + ": a cure.\n" + field("When", cure->cause) + field("Remedy", cure->remedy));
  else
    throw Error(unknownName("rewrite or quirk", name, switchNames()) + " (see 'clmend list')");
  return Done;
}

} // namespace clmend
