#pragma once

#include "programs/program.h"

namespace clmend {

/// What is known at a launch, and can be compiled into the kernel. Whatever lowers arguments adds
/// its own part.
struct VariantKey {
  /// A field of one of the host's arguments, which the device library reads through CLMEND_KNOWN.
  struct Constant {
    cl_uint argument;
    cl_uint field;
    cl_uint value;
    bool operator==(const Constant&) const = default;
  };

  Form form;
  /// These two only make the code faster, and the generic code does without them.
  std::vector<Constant> constants = {};
  MacroTable macros = {};

  std::string definitions() const;
  bool operator==(const VariantKey&) const = default;
};

struct Variant {
  cl_program program;
  Form form;
};

/// The build for `key`, or the generic one if `kernel` may have no more variants. `code` is the
/// program that the host built.
Variant chooseVariant(Build& build, cl_program code, const std::string& kernel,
                      const VariantKey& key);

} // namespace clmend
