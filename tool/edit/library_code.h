#pragma once

#include "edit/library.h"

// From the library as it is written to the code that is emitted.
namespace clmend {

/// Goes in front of every name that is neither public nor OpenCL C's, so no macro can meet it.
inline constexpr std::string_view privatePrefix = "clmend__";

/// The name in emitted code of something that the library declares.
std::string emittedName(std::string_view name, const Placeholders& values = {});

/// Whether the word, after a dot, picks lanes of a vector.
bool isSwizzle(std::string_view word);

/// An entry's definitions, with its placeholders filled in and its names protected. A directive is
/// one token. So is an #if with all up to its #else, which hides that code from the rewrites.
Tokens emittedCode(const Instance& instance);

} // namespace clmend
