#include "rewrites/supply/numbers/arithmetic.h"

#include "rewrites/supply/numbers/lanewise.h"
#include "support/text.h"

#include <llvm/ADT/StringExtras.h>

namespace clmend {
namespace {

using namespace clang;
using Operands = Lanewise::Operands;

/// The library's rounding mode for a builtin's suffix, such as "_sat_rtp".
std::string modeNamedBy(const std::string& suffix, const std::string& byDefault) {
  const size_t mode = suffix.find("_rt");
  return mode == std::string::npos ? byDefault : "CLMEND" + StringRef(suffix).substr(mode).upper();
}

/// The scalar conversions, each as an expression.
class ScalarConversion {
public:
  ScalarConversion(QualType from, QualType to, const std::string& suffix)
      : from_(spellType(elementOf(from))), to_(spellType(elementOf(to))), suffix_(suffix),
        mode_(modeNamedBy(suffix, elementOf(to)->isIntegerType() ? "CLMEND_RTZ" : "CLMEND_RTE")) {}

  std::string operator()(const NumberFormat& format, const std::string& value) const {
    if (from_ == to_)
      return value;
    if (to_ == "bool")
      return callText(format.core + "is_true", {value});
    if (format.kind == BuiltinType::Half)
      return to_ == "half" ? toHalf(value) : fromHalf(value);
    return to_ == "double" ? toDouble(value) : fromDouble(value);
  }

private:
  /// An integer that a float would round is beyond half's range either way.
  std::string toHalf(const std::string& value) const {
    return callText("clmend_soft16_from_float",
                    {from_ == "double" ? "clmend_soft64_to_odd_float(as_ulong(" + value + "))"
                                       : "(float)" + value,
                     mode_});
  }

  std::string fromHalf(const std::string& value) const {
    std::string wide = callText("clmend_soft16_to_float", {value});
    if (suffix_.empty() || to_ == "float" || to_ == "double")
      return wide;
    // A NaN saturates to 0, which Mesa's own conversion forgets. It crashes on a float to a char.
    const std::string whole = to_.ends_with("char") ? "int" : to_;
    return callText("convert_" + to_ + (contains(suffix_, "_sat") ? "_sat" : ""),
                    {callText("clmend_soft16_equal", {value, value}) + " ? " +
                     callText("convert_" + whole + suffix_, {wide}) + " : 0"});
  }

  std::string toDouble(const std::string& value) const {
    if (from_.ends_with("long"))
      return callText("clmend_soft64_from_" + from_, {value, mode_});
    const std::string exact = from_ == "half" || from_ == "float" ? "float"
                              : from_ == "uint"                   ? "uint"
                                                                  : "int";
    return callText("clmend_soft64_from_" + exact, {value});
  }

  std::string fromDouble(const std::string& value) const {
    if (to_ == "half")
      return callText("convert_half" + suffix_, {callText("clmend_soft64_to_odd_float", {value})});
    if (!to_.ends_with("char") && !to_.ends_with("short"))
      return callText("clmend_soft64_to_" + to_, {value, mode_});
    return callText("convert_" + to_ + (contains(suffix_, "_sat") ? "_sat" : ""),
                    {callText("clmend_soft64_to_int", {value, mode_})});
  }

  std::string from_;
  std::string to_;
  std::string suffix_;
  std::string mode_;
};

} // namespace

std::string operationOn(const NumberFormat& format, const std::string& operation, QualType operand,
                        size_t arity) {
  std::string scalar = format.core + operation;
  if (lanesOf(operand) == 1)
    return scalar;
  const bool isTest = !llvm::is_contained<std::string_view>(
      {"add", "subtract", "multiply", "divide", "negate"}, operation);
  const std::string type = format.spell(operand);
  return Lanewise{scalar + "_" + spellType(operand),
                  isTest ? format.bits.substr(1) + lanesText(operand) : type,
                  std::vector(arity, type),
                  [&](const Operands& lanes) { return callText(scalar, lanes); }, isTest}
      .define();
}

std::string fusedOn(const NumberFormat& format, QualType operand, bool startsWithProduct,
                    bool subtracts) {
  const std::string sum = subtracts ? "subtract" : "add";
  const std::string type = format.spell(operand);
  const auto lane = [&](Operands lanes) {
    if (subtracts)
      lanes[2] = callText(format.core + "negate", {lanes[2]});
    if (!startsWithProduct)
      std::ranges::rotate(lanes, lanes.begin() + 1);
    return callText(format.core + "fma", lanes);
  };
  return Lanewise{format.core + (startsWithProduct ? "multiply_" + sum : sum + "_product") + "_" +
                      spellType(operand),
                  type, std::vector(3, type), lane}
      .define();
}

std::string conversionBetween(const NumberFormat& format, QualType from, QualType to,
                              const std::string& suffix) {
  const ScalarConversion convert(from, to, suffix);
  return Lanewise{format.core + spellType(to) + suffix + "_from_" + spellType(from),
                  format.spell(to),
                  {format.spell(from)},
                  [&](const Operands& lanes) { return convert(format, lanes[0]); }}
      .define();
}

std::string roundingToHalf(QualType doubles, const std::string& suffix) {
  const auto lane = [&](const Operands& lanes) {
    const std::string odd = callText("clmend_soft64_to_odd_float", lanes);
    return callText("clmend_soft16_to_float", {callText("clmend_soft16_from_float",
                                                        {odd, modeNamedBy(suffix, "CLMEND_RTE")})});
  };
  return Lanewise{"clmend_soft64_round_to_half" + lanesText(doubles) + suffix,
                  "float" + lanesText(doubles),
                  {binary64.spell(doubles)},
                  lane}
      .define();
}

} // namespace clmend
