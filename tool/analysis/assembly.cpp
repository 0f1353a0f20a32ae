#include "analysis/assembly.h"

#include "model/features.h"

#include <llvm/Support/Regex.h>

namespace clmend {

std::string_view featureOfAssembly(std::string_view text) {
  static const llvm::Regex comment(R"(//.*$|/\*([^*]|\*+[^*/])*\*+/|^[ ]*[#;].*$)",
                                   llvm::Regex::Newline);
  // PTX alone has predicates, registers that are declared, and types on its instructions.
  static const llvm::Regex ptx(
      R"(^(@|\.(reg|pragma)|(exit|trap|brkpt|bra)( |$)|[a-z][a-z0-9]*\.[a-z0-9]))");
  static const llvm::Regex gcn("^(v|s|ds|buffer|flat|global|image|scratch)_");
  static const llvm::Regex x86(
      "%%[er][a-d]x|%%[er][sd]i|%%[xyz]mm|^(bs[fr]|bswap|cpuid|lea|lock|[lms]fence|pause|popcnt|"
      "rdtscp?|ro[lr]|xchg)[lq]?( |$)|^(add|and|imul|mov|or|sh[lr]|sub|xor)[lq] ");
  static const llvm::Regex label("^[^ ]*: *");

  std::string code = join(split(text, "\t"), " ");
  while (comment.match(code))
    code = comment.sub("", code);
  for (const std::string& statement : split(code, ";\n{}")) {
    const std::string instruction = label.sub("", llvm::StringRef(statement).trim());
    if (ptx.match(instruction))
      return feature::inlinePtx;
    if (gcn.match(instruction))
      return feature::inlineGcn;
    if (x86.match(instruction))
      return feature::inlineX86;
  }
  return feature::inlineAssembly;
}

} // namespace clmend
