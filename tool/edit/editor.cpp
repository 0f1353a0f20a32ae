#include "edit/editor.h"

#include "edit/linker.h"
#include "edit/type_sources.h"

#include <algorithm>

namespace clmend {

const Token& Editor::token(size_t index) const {
  static const Token beyond{";", {}, -1, false, false, Token::Side::Instead, {}};
  return index < tokens().size() ? tokens()[index] : beyond;
}

Tokens Editor::copy(Span span) {
  freeze(span);
  const auto first = tokens().begin() + static_cast<std::ptrdiff_t>(span.first);
  return {first, first + static_cast<std::ptrdiff_t>(span.size())};
}

void Editor::freeze(Span span) {
  if (span.size() > 0 && !token(span.first).isInLibrary)
    draft_.frozen.emplace_back(token(span.first).location, token(span.last()).location);
}

void Editor::freezeAll() {
  const auto firstUsers = std::ranges::find(tokens(), false, &Token::isInLibrary);
  freeze({static_cast<size_t>(firstUsers - tokens().begin()), tokens().size()});
}

void Editor::require(std::string name) {
  hasChanged_ |= draft_.required.insert(std::move(name)).second;
}

std::string Editor::instantiate(std::string_view family, const Placeholders& values) {
  return addInstances(draft_, family, values);
}

std::string Editor::instantiateBefore(Span place, std::string_view family,
                                      const Placeholders& values) {
  std::string name = instantiate(family, values);
  insertBefore(place, takeInstances(draft_, name));
  return name;
}

bool Editor::addToPreamble(std::string line) {
  if (std::ranges::count(draft_.preamble, line) > 0)
    return false;
  draft_.preamble.push_back(std::move(line));
  hasChanged_ = true;
  return true;
}

bool Editor::requireExpandedForm(std::string reason) {
  if (!draft_.expandBecause.empty())
    return false;
  draft_.expandBecause = std::move(reason);
  hasChanged_ = true;
  return true;
}

void Editor::warn(size_t at, std::string text) {
  if (token(at).isInLibrary)
    hasKeptSilent_ = true;
  else
    warn(token(at).location, std::move(text));
}

void Editor::warn(clang::SourceLocation at, std::string text) {
  draft_.messages.push_back({Message::Level::Warning, at, std::move(text), rewrite_.name});
}

void Editor::alarm(size_t at, std::string text) {
  draft_.alarms.push_back(
      {Message::Level::Warning, token(at).location, std::move(text), rewrite_.name});
}

void Editor::refuse(size_t at, std::string text) {
  refusals_.push_back({Message::Level::Error, token(at).location, std::move(text), rewrite_.name});
}

void Editor::note(size_t at, std::string text) {
  refusals_.push_back({Message::Level::Note, token(at).location, std::move(text), {}});
}

bool Editor::commit() {
  if (edits_.empty() && !hasChanged_)
    return false;
  if (dependsOnTypes_)
    noteTypeSources(tree(), edits_, draft_);
  draft_.changedNames.merge(changedNames_);
  draft_.tokens = edits_.applyTo(draft_.tokens);
  linkLibrary(draft_, subject_.source);
  draft_.changesSource = true;
  draft_.isUpFront |= isUpFront_ || isForced_;
  const bool isOnlyInLibrary = hasKeptSilent_ && draft_.messages.size() == earlierMessages_;
  if (!isOnlyInLibrary && std::ranges::count(draft_.rewrites, rewrite_.name) == 0)
    draft_.rewrites.emplace_back(rewrite_.name);
  return true;
}

} // namespace clmend
