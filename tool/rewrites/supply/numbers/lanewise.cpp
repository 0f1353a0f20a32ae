#include "rewrites/supply/numbers/lanewise.h"

#include "edit/library.h"
#include "rewrites/supply/numbers/number_format.h"
#include "support/text.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace clmend {
namespace {

/// "int" and 4, for "int4" and also for "__global int4*".
std::pair<std::string, size_t> elementAndWidthOf(const std::string& type) {
  const llvm::StringRef value = llvm::StringRef(type).substr(type.rfind(' ') + 1).rtrim('*');
  const llvm::StringRef element = value.rtrim("0123456789");
  return {element.str(), parseNumber(value.drop_front(element.size())).value_or(1)};
}

/// Library code comes before the user's pragmas.
std::string pragmasFor(const std::string& code) {
  const Tokens tokens = tokenise(code);
  std::string pragmas;
  for (const NumberFormat* format : {&binary16, &binary64})
    if (llvm::any_of(tokens,
                     [&](const Token& token) { return scalarNameOf(token.text) == format->name; }))
      pragmas.append("#pragma OPENCL EXTENSION ").append(format->feature).append(" : enable\n");
  return pragmas;
}

} // namespace

std::string callText(const std::string& function, const Lanewise::Operands& operands) {
  return function + "(" + join(operands, ", ") + ")";
}

std::string Lanewise::define() const {
  if (findInLibrary(name))
    return name;
  const size_t width = elementAndWidthOf(result).second;
  std::vector<std::string> declared;
  std::vector<Operands> operands(width);
  std::vector<std::string> seconds;
  for (const auto [index, type] : llvm::enumerate(parameters)) {
    const std::string parameter(1, static_cast<char>('a' + index));
    declared.push_back(type + " " + parameter);
    for (const auto [at, ofLane] : llvm::enumerate(operands)) {
      const std::string digit = llvm::utohexstr(at, true);
      if (type.ends_with('*'))
        ofLane.push_back("&" + seconds.emplace_back("second" + digit));
      else
        ofLane.push_back(elementAndWidthOf(type).second > 1 ? parameter + ".s" + digit : parameter);
    }
  }

  const std::string value = (isTest && width > 1 ? "-(" : "(") + result + ")(" +
                            join(llvm::map_range(operands, lane), ",\n      ") + ")";
  std::string code = result + " " + callText(name, declared) + " {\n";
  if (seconds.empty()) {
    code += "  return " + value + ";\n}\n";
  } else {
    const std::string element = elementAndWidthOf(parameters.back()).first;
    code += "  " + element + " " + join(seconds, ", ") + ";\n";
    code += "  const " + result + " first = " + value + ";\n";
    code += std::string("  *") + declared.back().back() + " = (" + element +
            (width > 1 ? std::to_string(width) : "") + ")(" + join(seconds, ", ") + ");\n";
    code += "  return first;\n}\n";
  }
  addToLibrary(pragmasFor(code) + code);
  return name;
}

} // namespace clmend
