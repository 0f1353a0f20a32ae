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
  static const llvm::Regex label("^[^ ]*: *");

  std::string code = join(split(text, "\t"), " ");
  while (comment.match(code))
    code = comment.sub("", code);
  std::string_view found = feature::inlineAssembly;
  for (const std::string& statement : split(code, ";\n{}")) {
    const std::string instruction = label.sub("", llvm::StringRef(statement).trim());
    if (ptx.match(instruction))
      return feature::inlinePtx;
    if (gcn.match(instruction))
      return feature::inlineGcn;
    // All assemblers have directives.
    if (!instruction.empty() && !instruction.starts_with('.'))
      found = feature::inlineX86;
  }
  return found;
}

} // namespace clmend
