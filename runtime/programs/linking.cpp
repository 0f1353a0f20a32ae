#include "programs/linking.h"

#include "device/query.h"

#include <algorithm>

namespace clmend {
namespace {

/// The recipe of the linked program. Its form is the first among the inputs'.
Recipe combinedRecipe(std::span<const cl_program> inputs, const std::string& options) {
  Recipe combined;
  combined.linkOptions = options;
  for (cl_program input : inputs) {
    const auto build = buildOf(input);
    if (!build || build->recipe.units.empty()) {
      combined.units.push_back({{}, {}, {}, binariesOf(codeOf(input, build)).at(0)});
      continue;
    }
    combined.units.insert(combined.units.end(), build->recipe.units.begin(),
                          build->recipe.units.end());
    combined.manifest.merge(build->recipe.manifest);
    if (!combined.form)
      combined.form = build->recipe.form;
  }
  return combined;
}

Linkage combinedLinkage(std::span<const cl_program> inputs) {
  Linkage combined;
  for (cl_program input : inputs)
    if (const auto build = buildOf(input)) {
      combined.imports.insert(build->linkage.imports.begin(), build->linkage.imports.end());
      combined.withheld.insert(build->linkage.withheld.begin(), build->linkage.withheld.end());
    }
  return combined;
}

/// An error for each function that one unit calls and another has withheld.
std::string errorsOf(const Linkage& linkage) {
  std::string errors;
  for (const auto& [function, error] : linkage.withheld)
    if (linkage.imports.contains(function))
      errors += error;
  return errors;
}

cl_program failedLink(cl_context context, std::span<const cl_device_id> devices) {
  Owned<cl_program> program = programFromSource(context, std::string(unbuildableSource));
  driver().clBuildProgram(program.get(), devices.size(), devices.data(), "", nullptr, nullptr);
  return program.release();
}

bool usesImages(cl_program program) {
  const auto build = buildOf(program);
  return build && !build->recipe.manifest.empty();
}

} // namespace

cl_program linkPrograms(cl_context context, std::span<const cl_device_id> devices,
                        const char* options, std::span<const cl_program> inputs, cl_int& status) {
  auto build = std::make_shared<Build>();
  build->hostOptions = options ? options : "";
  Recipe& recipe = build->recipe;
  if (std::ranges::any_of(inputs, usesImages))
    recipe = combinedRecipe(inputs, build->hostOptions);

  // Units that pass each other images must agree on their form. A program with state runs as it is
  // linked, so then they must all hold the generic code.
  const bool formsAgree =
      std::ranges::all_of(inputs,
                          [&](cl_program input) {
                            return !usesImages(input) || buildOf(input)->recipe.form == recipe.form;
                          }) &&
      !(recipe.form && recipe.manifest.hasState);
  cl_program linked = nullptr;
  build->linkage = combinedLinkage(inputs);
  build->report.diagnostics = errorsOf(build->linkage);
  if (!build->report.diagnostics.empty()) {
    recipe = {};
    linked = failedLink(context, devices);
    status = CL_LINK_PROGRAM_FAILURE;
  } else if (formsAgree) {
    std::vector<cl_program> objects;
    for (cl_program input : inputs)
      objects.push_back(codeOf(input, buildOf(input)));
    linked = driver().clLinkProgram(context, devices.size(), devices.data(), options,
                                    objects.size(), objects.data(), nullptr, nullptr, &status);
  } else {
    recipe.form = recipe.fullestForm(context);
    try {
      const auto targets =
          devices.empty() ? devicesOf(context) : std::vector(devices.begin(), devices.end());
      linked = recipe.build(context, targets, recipe.hostDefinitions()).release();
    } catch (const Error& error) {
      failWith(CL_LINK_PROGRAM_FAILURE, std::string("cannot link: ") + error.what());
    }
  }

  if (linked) {
    auto program = std::make_shared<Program>();
    program->setBuild(std::move(build));
    Programs::get().add(linked, std::move(program));
  }
  return linked;
}

} // namespace clmend
