#pragma once

#include "frontend/token.h"

namespace clmend {

/// Edits to a token list, all in terms of its indices before any of them. Insertions around nested
/// spans nest as the spans do.
class EditList {
public:
  struct Edit {
    Token::Side side;
    Span span;
    Tokens tokens;
  };

  void add(Token::Side side, Span span, Tokens tokens);

  const std::vector<Edit>& all() const { return edits_; }
  bool empty() const { return edits_.empty(); }
  Tokens applyTo(const Tokens& tokens) const;

private:
  std::vector<Edit> edits_;
};

} // namespace clmend
