#pragma once

#include "rewrites/supply/numbers/number_format.h"

// The names of the library's functions on bits, for scalars and vectors. See kernels/soft/.
namespace clmend {

/// For "add", "less" and the other operations of the core.
std::string operationOn(const NumberFormat& format, const std::string& operation,
                        clang::QualType operand, size_t arity);

/// For `a * b + c`, `a * b - c`, `a + b * c` and `a - b * c`, rounded once.
std::string fusedOn(const NumberFormat& format, clang::QualType operand, bool startsWithProduct,
                    bool subtracts);

/// One of the types has the format. `suffix` is that of convert_*, as "_sat_rte".
std::string conversionBetween(const NumberFormat& format, clang::QualType from, clang::QualType to,
                              const std::string& suffix = "");

/// Gives the floats that equal the halves which these doubles round to.
std::string roundingToHalf(clang::QualType doubles, const std::string& suffix);

} // namespace clmend
