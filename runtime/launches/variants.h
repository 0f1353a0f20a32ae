#pragma once

#include "programs/recipe.h"

#include <mutex>

namespace clmend {

/// What is known at a launch, and can be compiled into the kernel.
struct VariantKey {
  /// A field of an argument: see CLMEND_KNOWN in kernels/image_arguments.cl.
  struct Constant {
    cl_uint argument;
    cl_uint field;
    cl_uint value;

    auto operator<=>(const Constant&) const = default;
  };

  Form form;
  /// Empty for the generic code.
  std::vector<Constant> constants;
  /// The codes of the emulated formats among them.
  std::set<cl_uint> formats;

  std::string definitions() const;

  bool operator==(const VariantKey&) const = default;
};

/// The macros for the build that the host asks for. Only variants are launched, unless the program
/// has state, so it is made for one format: the generic code takes far longer to compile.
std::string hostBuildDefinitions(const Recipe& recipe);

/// The builds of a recipe that launches have asked for.
class Variants {
public:
  struct Choice {
    cl_program program;
    Form form;
  };

  /// The program for `key`, or the generic one if `kernel` may have no more variants. `code` is the
  /// program that the host built.
  Choice choose(const Recipe& recipe, cl_program code, const std::string& kernel, VariantKey key);

  /// A driver's image for the driver's half of an argument that is emulated. It is never accessed.
  cl_mem placeholder(cl_context context, Shape shape);

private:
  /// Each has its own lock, so that a build holds up only the launches that need it.
  struct Variant {
    std::mutex mutex;
    Owned<cl_program> program;
  };

  std::mutex mutex_;
  std::map<std::string, Variant> programs_;
  std::map<std::string, size_t> countByKernel_;
  std::array<Owned<cl_mem>, shapeNames.size()> placeholders_;
};

} // namespace clmend
