#pragma once

#include "frontend/token.h"

namespace clmend {

/// Edits to a token list, all in terms of its indices before any of them. Insertions around nested
/// spans nest as the spans do.
class EditList {
public:
  void add(Token::Side side, Span span, Tokens tokens);

  bool empty() const { return edits_.empty(); }
  Tokens applyTo(const Tokens& tokens) const;

private:
  struct Edit {
    Token::Side side;
    Span span;
    Tokens tokens;
  };

  std::vector<Edit> edits_;
};

} // namespace clmend
