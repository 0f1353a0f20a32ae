#include "edit/edit_list.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace clmend {

using Side = Token::Side;

void EditList::add(Side side, Span span, Tokens tokens) {
  if (span.size() > 0)
    edits_.push_back({side, span, std::move(tokens)});
}

Tokens EditList::applyTo(const Tokens& tokens) const {
  // At one gap: what closes narrow spans, then wide ones; then what opens wide spans, then narrow.
  const auto position = [](const Edit* edit) {
    const auto size = static_cast<std::ptrdiff_t>(edit->span.size());
    return edit->side == Side::After ? std::tuple(edit->span.end, 0, size, edit->side)
                                     : std::tuple(edit->span.first, 1, -size, edit->side);
  };
  std::vector<const Edit*> ordered;
  ordered.reserve(edits_.size());
  for (const Edit& edit : edits_)
    ordered.push_back(&edit);
  std::ranges::sort(ordered, {}, [&](const Edit* edit) { return std::pair(position(edit), edit); });

  Tokens result;
  result.reserve(tokens.size());
  size_t next = 0;
  Span replaced;
  bool lendsSpace = false; // What was put before a token took the space in front of it.
  bool lendsLine = false;  // It also starts that token's line of the library.
  const auto append = [&](Token token) {
    if (std::exchange(lendsLine, false))
      token.indentation = -1;
    token.hasSpaceBefore &= !std::exchange(lendsSpace, false);
    result.push_back(std::move(token));
  };
  for (const Edit* edit : ordered) {
    const size_t gap = std::get<0>(position(edit));
    const bool isInside =
        replaced.covers(edit->span) && (edit->span != replaced || edit->side == Side::Instead);
    if (isInside || gap < next)
      continue; // Its code is gone.
    for (; next < gap; ++next)
      append(tokens[next]);

    const Token& host = tokens[edit->side == Side::After ? edit->span.last() : edit->span.first];
    const bool takesSpace = edit->side != Side::After && !lendsSpace && host.hasSpaceBefore;
    const bool takesLine = edit->side != Side::After && !lendsLine && host.indentation >= 0;
    for (Token token : edit->tokens) {
      token.origin = -1;
      token.side = edit->side;
      token.isInLibrary = host.isInLibrary;
      token.anchor = {tokens[edit->span.first].location, tokens[edit->span.last()].location};
      if (token.location.isInvalid())
        token.location = host.location;
      append(std::move(token));
    }
    if (takesSpace && !edit->tokens.empty()) {
      result[result.size() - edit->tokens.size()].hasSpaceBefore = true;
      lendsSpace = edit->side == Side::Before;
    }
    if (takesLine && !edit->tokens.empty()) {
      result[result.size() - edit->tokens.size()].indentation = host.indentation;
      lendsLine = edit->side == Side::Before;
    }
    if (edit->side == Side::Instead) {
      replaced = edit->span;
      next = edit->span.end;
    }
  }
  for (; next < tokens.size(); ++next)
    append(tokens[next]);
  return result;
}

} // namespace clmend
