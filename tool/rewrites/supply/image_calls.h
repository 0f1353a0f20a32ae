#pragma once

#include "model/image_kind.h"
#include "rewrites/implicit_parameters.h"
#include "rewrites/supply/image_operands.h"

namespace clmend {

/// The shape's name if it is among those `lowered`, "sampler", or "" for a type that stays.
std::string loweredFormOf(clang::QualType type, const ShapeSet& lowered);

/// Lowers the calls that pass images or samplers: of builtins, of helpers and of kernels. Returns
/// the kernels among the callees, by canonical declaration.
llvm::DenseSet<const clang::FunctionDecl*> lowerImageCalls(Editor& editor, const ShapeSet& lowered,
                                                           ImageOperands& operands,
                                                           ImplicitParameters& parameters);

} // namespace clmend
