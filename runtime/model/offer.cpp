#include "model/offer.h"

#include "model/build_options.h"
#include "model/provision.h"
#include "support/error.h"

namespace clmend {
namespace {

std::string wordOfVersion(int version) { return "opencl-" + versionText(version); }

NameSet suppliableExtensions(const NameSet& enable, const NameSet& disable) {
  NameSet extensions;
  for (const Rewrite& rewrite : knownRewrites())
    if ((rewrite.policy == Policy::Default || enable.contains(rewrite.name)) &&
        !disable.contains(rewrite.name))
      for (std::string& feature : split(rewrite.supplies, " "))
        if (findFeature(feature)->isExtension())
          extensions.insert(std::move(feature));
  return extensions;
}

std::string refusalToOffer(const std::string& word, const NameSet& suppliable,
                           const NameSet& disable) {
  const std::string start = "cannot offer '" + word + "'";
  if (suppliableExtensions({}, {}).contains(word))
    for (const Rewrite& rewrite : knownRewrites())
      if (rewrite.canSupply(word) && disable.contains(rewrite.name))
        return start + " while '" + std::string(rewrite.name) + "' is disabled";
  return start + ": it is no extension that clmend supplies (those are " + join(suppliable, ", ") +
         "; 'all' offers them all, and opencl-3.0; opencl-1.2 is the other version)";
}

} // namespace

Offer::Offer(const NameSet& words, NameSet enable, NameSet disable)
    : version_(versionIn(words)), enable_(std::move(enable)), disable_(std::move(disable)) {
  const NameSet suppliable = suppliableExtensions(enable_, disable_);
  for (const std::string& word : words)
    if (versionIn({word}) == 0 && !suppliable.contains(word))
      throw Error(refusalToOffer(word, suppliable, disable_));
  extensions_ = words.contains("all") ? suppliable : words;
  std::erase_if(extensions_, [](const std::string& word) { return versionIn({word}) != 0; });
  for (const std::string& word : words)
    if (const Feature* feature = findFeature(word); feature && !feature->extends.empty())
      extensions_.emplace(feature->extends);
}

int Offer::versionIn(const NameSet& words) {
  if (words.contains("all") || words.contains(wordOfVersion(300)))
    return 300;
  return words.contains(wordOfVersion(120)) ? 120 : 0;
}

NameSet Offer::words() const {
  NameSet all = extensions_;
  if (version_ != 0)
    all.insert(wordOfVersion(version_));
  return all;
}

NameSet Offer::suppliedTo(const Profile& target) const {
  const Provisions provisions(target, target.dialect, enable_, disable_);
  NameSet supplied = extensions_;
  std::erase_if(supplied, [&](const std::string& name) { return !provisions.of(name).supplier; });
  return supplied;
}

Profile Offer::viewOf(const Profile& target) const {
  Profile view = announced(target, disable_);
  if (view.version < version_ && version_ >= 300)
    view.capabilities.emplace("__opencl_c_int64"); // The full profile always had it.
  view.version = std::max(view.version, version_);
  for (const std::string& extension : suppliedTo(target)) {
    view.capabilities.insert(extension);
    for (std::string& macro : split(findFeature(extension)->declaredBy, " "))
      view.capabilities.insert(std::move(macro));
  }
  return view;
}

int Offer::viewOfDialect(int dialect, std::string_view options) const {
  // The default is the newest 1.x. No offer has 2.0, so as in choose-dialect the next stands in.
  const int wanted = BuildOptions::parse(options).dialect().value_or(120);
  return wanted <= dialect ? dialect
                           : std::max(dialect, std::min(wanted == 200 ? 300 : wanted, version_));
}

} // namespace clmend
