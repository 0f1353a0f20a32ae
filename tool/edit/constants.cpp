#include "edit/constants.h"

#include "frontend/types.h"
#include "support/text.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

namespace clmend {

using namespace clang;

namespace {

/// Any half is also a float.
std::string spellFloating(const llvm::APFloat& number, bool isDouble) {
  if (!number.isFinite())
    return number.isNaN() ? "NAN" : number.isNegative() ? "-INFINITY" : "INFINITY";
  std::array<char, 64> digits = {};
  number.convertToHexString(digits.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
  return std::string(digits.data()) + (isDouble ? "" : "f");
}

} // namespace

std::string spellConstant(const APValue& value, QualType type, BuiltinType::Kind asBits) {
  const bool isBits = elementOf(type)->isSpecificBuiltinType(asBits);
  const std::string bitsType = asBits == BuiltinType::Double ? "ulong" : "ushort";
  const std::string cast = "(" + (isBits ? bitsType + lanesText(type) : spellType(type)) + ")";
  if (value.isVector()) {
    std::vector<std::string> lanes;
    for (const unsigned lane : llvm::seq(value.getVectorLength()))
      lanes.push_back(spellConstant(value.getVectorElt(lane), elementOf(type), asBits));
    return cast + "(" + join(lanes, ", ") + ")";
  }
  if (value.isInt())
    return cast + "0x" + llvm::utohexstr(value.getInt().getZExtValue()) + "UL";
  const llvm::APFloat& number = value.getFloat();
  const bool isDouble = spellType(type) == "double";
  if (!isBits)
    return (spellType(type) == "float" ? "" : cast) + spellFloating(number, isDouble);
  const std::string bits = "0x" + llvm::utohexstr(number.bitcastToAPInt().getZExtValue());
  return isDouble ? bits + "UL" : cast + bits;
}

} // namespace clmend
