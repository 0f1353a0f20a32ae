#pragma once

#include "edit/editor.h"

namespace clmend {

/// Spells the text of one asm statement in OpenCL C, on a variable for each register.
class PtxTranslation {
public:
  /// What cannot be translated, for an error.
  struct Unsupported {
    std::string description;
  };

  explicit PtxTranslation(Editor& editor) : editor_(editor) {}

  /// Declares a register, under each of the names by which the text may know it. Returns its
  /// variable.
  std::string declare(const std::vector<std::string>& names, unsigned bits);

  /// Throws Unsupported.
  std::string translate(std::string_view text);

  const std::string& declarations() const { return declarations_; }

private:
  struct Instruction;

  std::string statementOf(Instruction instruction);
  std::string move(const Instruction& instruction) const;
  std::string bitOperation(Instruction& instruction, const std::vector<std::string>& sources);
  std::string arithmetic(Instruction& instruction, std::vector<std::string> sources);
  std::string operand(const std::string& text) const;

  Editor& editor_;
  std::map<std::string, std::string> registers_;
  std::string declarations_;
  /// The instruction that last set the carry flag; "" if none has.
  std::string carrier_;
};

} // namespace clmend
