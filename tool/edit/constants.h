#pragma once

#include <clang/AST/APValue.h>
#include <clang/AST/Type.h>

namespace clmend {

/// A scalar or a vector as a constant expression. Numbers of the type `asBits` are spelled as the
/// unsigned integer that has their bits.
std::string spellConstant(const clang::APValue& value, clang::QualType type,
                          clang::BuiltinType::Kind asBits);

} // namespace clmend
