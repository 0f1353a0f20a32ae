#pragma once

#include "edit/functions.h"

namespace clmend {

/// Respells images and samplers so that the macros of kernels/images/forms.cl can paste a prefix in
/// front of them, and repeat or drop them. What must be evaluated exactly once is moved ahead,
/// into temporaries.
class ImageOperands {
public:
  /// What one call or one initialiser evaluates ahead.
  struct Prologue {
    /// Null outside functions, where nothing runs.
    const clang::FunctionDecl* function = nullptr;
    /// Evaluating an operand again might be seen, or give another value.
    bool isNeeded = false;
    /// Assignments, each with a comma after it.
    Tokens steps = {};

    /// The steps after two opening parentheses, of which one alone could start a vector literal.
    Tokens opening() const;
    static constexpr std::string_view closing = "))";
  };

  explicit ImageOperands(Editor& editor);

  /// Whether the tokens are only the name of a sampler.
  bool namesSampler(Span span) const;

  /// Edits the operand, and returns its new text. Operands within it must have been edited already.
  /// The text leaves out their edits, so it is for use only if the prologue `isNeeded`.
  std::string makePastable(Span written, const clang::Expr* value, Prologue& prologue);

  /// Adds parentheses if a macro would split the tokens at a comma, as it does `(int2){x, y}`.
  void keepWhole(Span span);

private:
  /// Where an operand stands within nested `?:`.
  struct Branch {
    int depth = 0;
    /// The condition under which it is evaluated; "" for always.
    std::string path = {};
  };

  std::string respell(Span written, const clang::Expr* value, const Branch& branch,
                      Prologue& prologue);
  std::string respellChoice(Span span, const clang::ConditionalOperator* choice,
                            const Branch& branch, Prologue& prologue);
  std::string pin(Span span, const clang::Expr* value, const std::string& type,
                  const Branch& branch, Prologue& prologue);
  Tokens withEdits(Span span);

  Editor& editor_;
  NameMaker names_;
  NameSet samplerNames_;
};

} // namespace clmend
