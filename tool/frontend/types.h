#pragma once

#include "frontend/token.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

// OpenCL C's types, by its own names.
namespace clmend {

/// A vector's element type, an enum's integer type, or the type itself; canonical and unqualified.
clang::QualType elementOf(clang::QualType type);

/// What is left of a type past its pointers and arrays.
clang::QualType innermostOf(clang::QualType type);

/// 1 for a scalar.
unsigned lanesOf(clang::QualType type);

/// "4" for a vector of four, and "" for a scalar.
std::string lanesText(clang::QualType type);

bool isNumeric(clang::QualType type);

/// The type, and the type of every member within it. A struct that recurs is entered once.
std::vector<clang::QualType> typesWithin(clang::QualType type);

/// "uint4" for a vector of four unsigned ints. Other types are printed without their qualifiers.
std::string spellType(clang::QualType type);

/// "__global" and so on; "" for private and generic memory, which need no keyword.
std::string spellSpace(clang::LangAS space);

/// The space that an argument points to before any conversion to a generic pointer.
clang::LangAS spacePointedToBy(const clang::ASTContext& context, const clang::Expr* pointer);

/// Whether the word is one of char to double16, and which: "uint" for "uint4". Otherwise "".
std::string_view scalarNameOf(std::string_view word);

/// Whether the token is spelled as a type, a conversion or a constant that only exists with
/// cl_khr_fp64. This is for text that has no tree; see `needsDouble`.
bool spellsDouble(const Token& token);
/// The constants among those.
bool isDoubleLimit(const Token& token);

bool isAddressSpace(const Token& token);

/// Whether every value of the element type `from` is one of `to`.
bool preservesValues(const clang::ASTContext& context, clang::QualType from, clang::QualType to);

/// Whether the expression is made of literals alone, as `-1` and `1.0 / 3` are.
bool isLiteral(const clang::Expr* expression);

/// Whether the format holds the value, but for rounding to its full precision.
bool isInRange(llvm::APFloat value, const llvm::fltSemantics& format);

/// Whether a literal may take the element type `to`: a floating one any floating type that has it
/// in range, and a whole number any type that holds its value. Unless `mayRound`, 16777217.0 counts
/// as whole.
bool literalFits(const clang::ASTContext& context, const clang::Expr* literal, clang::QualType to,
                 bool mayRound = false);

} // namespace clmend
