#include "programs/refits.h"

#include "programs/building.h"
#include "programs/linking.h"

namespace clmend {
namespace {

/// Throws Error with the first error that the rewriter or the driver has found, if any.
void requireRefitted(cl_int status, cl_program program) {
  if (status == CL_SUCCESS)
    return;
  const auto build = program ? buildOf(program) : nullptr;
  std::string log = build ? build->report.diagnostics : "";
  if (build && log.find("error: ") == std::string::npos)
    log = buildLog(codeOf(program, build), build->devices[0]);
  for (const std::string& line : split(log, "\n"))
    if (const size_t label = line.find("error: "); label != std::string::npos)
      throw Error(line.substr(0, label) + line.substr(label + std::string_view("error: ").size()));
  throw Error(std::string("its build failed with ") + errorName(status));
}

RecordedProgram refitUnit(const Unit& unit, const Refit& refit, const Build& build) {
  const Origin& origin = build.recipe.origin;
  RecordedProgram handle(programFromSource(build.context, unit.source).release());
  const auto program = std::make_shared<Program>(unit.source);
  Programs::get().add(handle.get(), program);
  // The host has seen its warnings, and the added code must not trip -Werror.
  BuildRequest request{handle.get(), build.devices, unit.options + " -w", {}};
  request.refit = &refit;
  if (origin.linkOptions)
    request.headers = unit.headers;
  const cl_int status = buildFromSource(*program, request);
  if (const auto made = program->build())
    for (const auto& [path, contents] : made->recipe.origin.dependencies)
      if (const auto before = origin.dependencies.find(path);
          (before == origin.dependencies.end() ? "" : before->second) != contents)
        throw Error("'" + path + "' is not as it was when the program was built");
  requireRefitted(status, handle.get());
  return handle;
}

RecordedProgram makeRefit(const Refit& refit, const Build& build) {
  const Origin& origin = build.recipe.origin;
  if (origin.units.empty())
    throw Error("its program came as a binary whose source is not in clmend's cache");
  std::vector<RecordedProgram> parts;
  std::vector<cl_program> inputs;
  for (const Unit& unit : origin.units)
    inputs.push_back(parts.emplace_back(refitUnit(unit, refit, build)).get());
  if (!origin.linkOptions)
    return std::move(parts[0]);
  cl_int status = CL_SUCCESS;
  RecordedProgram linked(
      linkPrograms(build.context, build.devices, origin.linkOptions->c_str(), inputs, status));
  requireRefitted(status, linked.get());
  if (!buildOf(linked.get())->terms.hasKernel)
    throw Error("the rewriter finds it in none of the program's units");
  return linked;
}

} // namespace

void ReleaseRecordedProgram::operator()(cl_program program) const {
  Programs::get().release(program);
  driver().clReleaseProgram(program);
}

cl_program Refits::programFor(const Refit& refit, const Build& build) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[refit];
  lock.unlock();
  std::call_once(entry.once, [&] {
    try {
      entry.program = makeRefit(refit, build);
    } catch (const Error& error) {
      entry.failure = error.what();
    } catch (const Failure& failure) {
      entry.failure = std::string("its build failed with ") + errorName(failure.code);
    }
  });
  if (!entry.program)
    throw Error(entry.failure);
  return entry.program.get();
}

} // namespace clmend
