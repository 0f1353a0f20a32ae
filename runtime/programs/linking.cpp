#include "programs/linking.h"

#include "device/query.h"
#include "programs/binaries.h"

#include <algorithm>

namespace clmend {
namespace {

/// The devices for which each input has one and the same build.
struct LinkGroup {
  std::vector<cl_device_id> devices;
  /// For each input; null for one that clmend did not see built.
  Builds builds;
};

/// Without a list, a device that lacks an input is left out.
std::vector<LinkGroup> linkGroups(cl_context context, std::span<const cl_device_id> listed,
                                  std::span<const cl_program> inputs) {
  const std::vector<cl_device_id> devices =
      listed.empty() ? devicesOf(context) : std::vector(listed.begin(), listed.end());
  std::vector<LinkGroup> groups;
  for (cl_device_id device : devices) {
    Builds builds;
    bool lacksInput = false;
    for (cl_program input : inputs) {
      builds.push_back(buildOf(input, device));
      lacksInput |= !builds.back() && buildOf(input);
    }
    if (lacksInput && listed.empty())
      continue;
    require(!lacksInput, CL_INVALID_OPERATION);
    auto same = std::ranges::find(groups, builds, &LinkGroup::builds);
    if (same == groups.end())
      same = groups.insert(same, {{}, std::move(builds)});
    same->devices.push_back(device);
  }
  require(!groups.empty(), CL_INVALID_OPERATION);
  return groups;
}

/// The recipe of the linked program. Its form is the first among the inputs'.
Recipe combinedRecipe(std::span<const cl_program> inputs, const LinkGroup& group,
                      const std::string& options) {
  Recipe combined;
  combined.linkOptions = options;
  for (size_t index = 0; index < inputs.size(); ++index) {
    const auto& build = group.builds[index];
    if (!build || build->recipe.units.empty()) {
      combined.units.push_back({{}, {}, {}, driversBinary(inputs[index], group.devices[0])});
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

Origin combinedOrigin(const Builds& builds, const std::string& options) {
  Origin combined;
  combined.linkOptions = options;
  bool isWhole = true;
  for (const auto& build : builds) {
    Origin part = build ? build->recipe.origin : Origin();
    isWhole &= !part.units.empty();
    std::ranges::move(part.units, std::back_inserter(combined.units));
    combined.dependencies.merge(part.dependencies);
    combined.kernels.merge(part.kernels);
    combined.hollowKernels.merge(part.hollowKernels);
  }
  if (!isWhole)
    combined.units.clear();
  return combined;
}

Linkage combinedLinkage(const Builds& builds) {
  Linkage combined;
  for (const auto& build : builds)
    if (build) {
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

Owned<cl_program> failedLink(cl_context context, std::span<const cl_device_id> devices) {
  Owned<cl_program> program = programFromSource(context, std::string(unbuildableSource));
  driver().clBuildProgram(program.get(), devices.size(), devices.data(), "", nullptr, nullptr);
  return program;
}

bool usesImages(const std::shared_ptr<Build>& build) {
  return build && !build->recipe.manifest.empty();
}

/// Leaves the linked program, if there is one, in the build's shadow. `listed` is for the driver.
cl_int linkGroup(Build& build, const LinkGroup& group, std::span<const cl_device_id> listed,
                 const char* options, std::span<const cl_program> inputs) {
  Recipe& recipe = build.recipe;
  if (std::ranges::any_of(group.builds,
                          [](const auto& input) { return input && input->recipe.needsRuntime(); }))
    recipe = combinedRecipe(inputs, group, build.hostOptions);
  recipe.origin = combinedOrigin(group.builds, build.hostOptions);
  for (const auto& input : group.builds)
    if (input && input->terms.hasKernel)
      build.terms = input->terms;
  build.linkage = combinedLinkage(group.builds);
  build.report.diagnostics = errorsOf(build.linkage);
  if (!build.report.diagnostics.empty()) {
    recipe = {};
    build.shadow = failedLink(build.context, listed);
    return CL_LINK_PROGRAM_FAILURE;
  }

  // Units that pass each other images must agree on their form. A program with state runs as it is
  // linked, so then they must all hold the generic code.
  const auto agrees = [&](const auto& input) {
    return !usesImages(input) || input->recipe.form == recipe.form;
  };
  if (std::ranges::all_of(group.builds, agrees) && !(recipe.form && recipe.manifest.hasState)) {
    std::vector<cl_program> objects;
    for (size_t index = 0; index < inputs.size(); ++index)
      objects.push_back(codeOf(inputs[index], group.builds[index]));
    cl_int status = CL_SUCCESS;
    build.shadow.reset(driver().clLinkProgram(build.context, listed.size(), listed.data(), options,
                                              objects.size(), objects.data(), nullptr, nullptr,
                                              &status));
    return status;
  }
  recipe.form = recipe.fullestForm(build.context);
  try {
    build.shadow = recipe.build(build.context, group.devices, recipe.hostDefinitions());
  } catch (const Error& error) {
    failWith(CL_LINK_PROGRAM_FAILURE, std::string("cannot link: ") + error.what());
  }
  return CL_SUCCESS;
}

} // namespace

cl_program linkPrograms(cl_context context, std::span<const cl_device_id> devices,
                        const char* options, std::span<const cl_program> inputs, cl_int& status) {
  const std::vector<LinkGroup> groups = linkGroups(context, devices, inputs);
  const bool isSplit = std::ranges::any_of(inputs, [](cl_program input) {
    const auto program = Programs::get().find(input);
    return program && program->isSplit();
  });
  auto program = std::make_shared<Program>();
  Owned<cl_program> linked;
  for (LinkGroup group : isSplit ? groups : std::vector{groups[0]}) {
    // The driver keeps apart what it alone has built.
    for (size_t other = 1; !isSplit && other < groups.size(); ++other)
      std::ranges::copy(groups[other].devices, std::back_inserter(group.devices));
    auto build = std::make_shared<Build>();
    build->context = context;
    build->devices = group.devices;
    build->hostOptions = options ? options : "";
    const cl_int result =
        linkGroup(*build, group, isSplit ? group.devices : devices, options, inputs);
    status = status == CL_SUCCESS ? result : status;
    if (!build->shadow)
      return nullptr;
    build->conclude(result);
    if (!isSplit)
      linked = std::move(build->shadow);
    program->addBuild(std::move(build));
  }
  // Each part knows only its own devices, so the host's handle is a program that holds no code.
  if (isSplit)
    linked = programFromSource(context, " ");
  Programs::get().add(linked.get(), std::move(program));
  return linked.release();
}

} // namespace clmend
