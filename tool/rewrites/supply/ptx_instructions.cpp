#include "rewrites/supply/ptx_instructions.h"

#include <llvm/Support/Regex.h>

namespace clmend {

/// "mad.lo.cc.u32 d, a, b, c" has the name "mad", the modifiers "lo" and "cc", and 32 bits.
struct PtxTranslation::Instruction {
  explicit Instruction(llvm::StringRef text) {
    opcode = text.take_until([](char letter) { return letter == ' ' || letter == '{'; });
    const std::vector<std::string> words = split(opcode, ".");
    name = words.empty() ? "" : words[0];
    for (const std::string& word : llvm::ArrayRef(words).drop_front(!words.empty()))
      if (llvm::Regex("^[bsu](32|64)$").match(word) && bits == 0) {
        bits = word.ends_with("32") ? 32 : 64;
        isSigned = word[0] == 's';
      } else {
        modifiers.insert(word);
      }
    text = text.drop_front(opcode.size()).trim();
    unpacks = text.starts_with("{");
    operands = clmend::split(text, "{}, ");
  }

  bool take(std::string_view modifier) { return modifiers.erase(std::string(modifier)) > 0; }
  std::string reg() const { return bits == 32 ? "uint" : "ulong"; }
  std::string number() const { return reg().substr(isSigned ? 1 : 0); }
  [[noreturn]] void reject() const { throw Unsupported{"the instruction '" + opcode + "'"}; }

  std::string opcode;
  std::string name;
  NameSet modifiers;
  unsigned bits = 0;
  bool isSigned = false;
  /// Its first operand is a pair in braces.
  bool unpacks = false;
  std::vector<std::string> operands;
};

namespace {

std::string ptxCall(const std::string& function, const std::vector<std::string>& arguments) {
  return function + "(" + join(arguments, ", ") + ")";
}

/// The selectors of prmt's modes, for the choices 3 to 0.
const std::map<std::string_view, std::string> permutationModes = {
    {"f4e", "0x6543543243213210UL"}, {"b4e", "0x0123701267015670UL"},
    {"rc8", "0x3333222211110000UL"}, {"ecl", "0x3333322232113210UL"},
    {"ecr", "0x3210221011100000UL"}, {"rc16", "0x3232101032321010UL"}};

} // namespace

std::string PtxTranslation::declare(const std::vector<std::string>& names, unsigned bits) {
  std::string variable = "clmend_register" + std::to_string(registers_.size());
  for (const std::string& name : names)
    if (!registers_.emplace(name, variable).second)
      throw Unsupported{"a second register named '" + name + "'"};
  declarations_ += (bits == 32 ? "uint " : "ulong ") + variable + "; ";
  return variable;
}

std::string PtxTranslation::operand(const std::string& text) const {
  if (const auto known = registers_.find(text); known != registers_.end())
    return known->second;
  llvm::StringRef digits = text;
  const bool isNegative = digits.consume_front("-");
  std::uint64_t value = 0;
  if (digits.rtrim('U').getAsInteger(0, value))
    throw Unsupported{"the operand '" + text + "'"};
  return (isNegative ? "-" : "") + std::to_string(value) + "UL";
}

std::string PtxTranslation::translate(std::string_view text) {
  static const llvm::Regex comment(R"(//.*$|/\*([^*]|\*+[^*/])*\*+/)", llvm::Regex::Newline);
  std::string code(text);
  while (comment.match(code))
    code = comment.sub(" ", code);
  std::string statements;
  for (const std::string& piece : split(join(split(code, " \t\r\n"), " "), ";"))
    if (const llvm::StringRef line = llvm::StringRef(piece).ltrim(" {}");
        line.starts_with(".reg")) {
      // ".reg .u32 a, b" and ".reg.u32 a, b".
      const Instruction declaration("reg" + line.drop_front(4).ltrim().str());
      if (declaration.bits == 0 || !declaration.modifiers.empty())
        throw Unsupported{"the declaration '" + line.str() + "'"};
      for (const std::string& name : declaration.operands)
        declare({name}, declaration.bits);
    } else if (!line.empty()) {
      statements += statementOf(Instruction(line)) + "; ";
    }
  return statements;
}

std::string PtxTranslation::statementOf(Instruction instruction) {
  static const std::map<std::string_view, size_t> arities = {
      {"add", 2},  {"addc", 2}, {"and", 2}, {"bfe", 3},  {"bfi", 4}, {"lop3", 4}, {"mad", 3},
      {"madc", 3}, {"mov", 1},  {"mul", 2}, {"not", 1},  {"or", 2},  {"prmt", 3}, {"shf", 3},
      {"shl", 2},  {"shr", 2},  {"sub", 2}, {"subc", 2}, {"xor", 2}};
  const auto arity = arities.find(instruction.name);
  if (arity == arities.end() || instruction.bits == 0)
    instruction.reject();
  if (instruction.name == "mov")
    return move(instruction);
  if (instruction.operands.size() != arity->second + 1 || instruction.unpacks)
    instruction.reject();
  std::vector<std::string> sources;
  for (const std::string& text : llvm::drop_begin(instruction.operands))
    sources.push_back("(" + instruction.reg() + ")" + operand(text));
  const bool isArithmetic = llvm::is_contained<std::string_view>({"add", "sub", "mul", "mad"},
                                                                 instruction.name.substr(0, 3));
  const std::string value =
      isArithmetic ? arithmetic(instruction, sources) : bitOperation(instruction, sources);
  if (!instruction.modifiers.empty())
    instruction.reject();
  return operand(instruction.operands[0]) + " = " + value;
}

std::string PtxTranslation::move(const Instruction& instruction) const {
  std::vector<std::string> each;
  for (const std::string& text : instruction.operands)
    each.push_back(operand(text));
  if (!instruction.modifiers.empty() ||
      !((each.size() == 2 && !instruction.unpacks) || (each.size() == 3 && instruction.bits == 64)))
    instruction.reject();
  if (each.size() == 2)
    return each[0] + " = (" + instruction.reg() + ")" + each[1];
  if (instruction.unpacks)
    return each[0] + " = " + each[2] + "; " + each[1] + " = " + each[2] + " >> 32";
  return each[0] + " = " + ptxCall("upsample", {"(uint)" + each[2], "(uint)" + each[1]});
}

std::string PtxTranslation::bitOperation(Instruction& instruction,
                                         const std::vector<std::string>& sources) {
  const std::string& name = instruction.name;
  if (name == "not")
    return "~" + sources[0];
  if (name == "and" || name == "or" || name == "xor")
    return join(sources, name == "and" ? " & " : name == "or" ? " | " : " ^ ");
  if (name == "bfe" || name == "bfi" || name == "shl" || name == "shr")
    return ptxCall(
        editor_.instantiate("clmend_ptx_" + name +
                                (name == "bfe" || name == "shr" ? "_Number" : "_Register"),
                            {{"Register", instruction.reg()}, {"Number", instruction.number()}}),
        sources);
  if (instruction.bits != 32)
    instruction.reject();
  if (name == "shf") {
    const bool goesLeft = instruction.take("l");
    const bool wraps = instruction.take("wrap");
    if ((!goesLeft && !instruction.take("r")) || (!wraps && !instruction.take("clamp")))
      instruction.reject();
    return ptxCall(goesLeft ? "clmend_ptx_shf_l" : "clmend_ptx_shf_r",
                   {sources[0], sources[1],
                    wraps ? sources[2] + " & 31" : ptxCall("min", {sources[2], "32u"})});
  }
  for (const auto& [mode, sets] : permutationModes)
    if (name == "prmt" && instruction.take(mode))
      return ptxCall("clmend_ptx_prmt_mode", {join(sources, ", "), sets});
  return ptxCall("clmend_ptx_" + name, sources);
}

std::string PtxTranslation::arithmetic(Instruction& instruction, std::vector<std::string> sources) {
  const bool subtracts = instruction.name.starts_with("sub");
  if (instruction.name.starts_with("m")) {
    const std::string number = "(" + instruction.number() + ")";
    const std::string wide = instruction.isSigned ? "(long)" : "(ulong)";
    if (instruction.name == "mul" && instruction.bits == 32 && instruction.take("wide"))
      return wide + number + sources[0] + " * " + wide + number + sources[1];
    const bool isHigh = instruction.take("hi");
    if (!isHigh && !instruction.take("lo"))
      instruction.reject();
    sources[1] = isHigh ? "(" + instruction.reg() + ")" +
                              ptxCall("mul_hi", {number + sources[0], number + sources[1]})
                        : sources[0] + " * " + sources[1];
    sources.erase(sources.begin());
  }
  const bool takesCarry = instruction.name.ends_with("c");
  const bool givesCarry = sources.size() == 2 && instruction.take("cc");
  if (!takesCarry && !givesCarry)
    return join(sources, subtracts ? " - " : " + ");
  if (takesCarry && carrier_.empty())
    throw Unsupported{"the instruction '" + instruction.opcode +
                      "', whose carry comes from another statement,"};
  // Whether a borrow then reads as a carry or as none is the machine's own affair.
  if (takesCarry && carrier_.starts_with("sub") != subtracts)
    throw Unsupported{"the instruction '" + instruction.opcode + "' after '" + carrier_ + "'"};
  if (carrier_.empty())
    declarations_ += "uint clmend_carry[2]; ";
  if (givesCarry)
    carrier_ = instruction.opcode;
  sources.insert(sources.end(), {takesCarry ? "clmend_carry[0]" : "0",
                                 givesCarry ? "clmend_carry" : "clmend_carry + 1"});
  return ptxCall(
      editor_.instantiate(subtracts ? "clmend_ptx_sub_Register" : "clmend_ptx_add_Register",
                          {{"Register", instruction.reg()}}),
      sources);
}

} // namespace clmend
