#include "programs/program.h"

#include <algorithm>

namespace clmend {

Builds Program::builds() const { return buildsBeside({}); }

std::shared_ptr<Build> Program::build() const {
  const std::scoped_lock lock(mutex_);
  return assignments_.empty() ? nullptr : assignments_[0].build;
}

std::shared_ptr<Build> Program::buildFor(cl_device_id device) const {
  const Device* root = &Device::of(device);
  const std::scoped_lock lock(mutex_);
  auto found = std::ranges::find(assignments_, device, &Assignment::device);
  // A sub-device runs what was built for its root.
  if (found == assignments_.end())
    found = std::ranges::find(assignments_, root->handle(), &Assignment::device);
  if (found == assignments_.end())
    found = std::ranges::find(assignments_, root, &Assignment::root);
  return found == assignments_.end() ? nullptr : found->build;
}

std::shared_ptr<Build> Program::bestBuild() const {
  const Builds all = builds();
  const auto found = std::ranges::find(all, Build::Outcome::Succeeded, &Build::outcome);
  return found != all.end() ? *found : all.empty() ? nullptr : all[0];
}

bool Program::isSplit() const {
  const Builds all = builds();
  return all.size() > 1 && std::ranges::any_of(all, &Build::isAdapted);
}

Builds Program::buildsBeside(const std::vector<cl_device_id>& devices) const {
  const std::scoped_lock lock(mutex_);
  Builds kept;
  for (const Assignment& assignment : assignments_)
    if (std::ranges::count(devices, assignment.device) == 0 &&
        std::ranges::count(kept, assignment.build) == 0)
      kept.push_back(assignment.build);
  return kept;
}

void Program::addBuild(std::shared_ptr<Build> build, bool replacesAll) {
  std::vector<Assignment> updated; // The old ones' destructors call the driver, so run unlocked.
  for (cl_device_id device : build->devices)
    updated.push_back({device, &Device::of(device), build});
  const std::scoped_lock lock(mutex_);
  for (const Assignment& assignment : assignments_)
    if (!replacesAll && std::ranges::count(build->devices, assignment.device) == 0)
      updated.push_back(assignment);
  assignments_.swap(updated);
}

std::shared_ptr<Build> buildOf(cl_program handle, cl_device_id device) {
  const auto program = Programs::get().find(handle);
  if (!program)
    return nullptr;
  return program->builds().size() > 1 ? program->buildFor(device) : program->build();
}

std::optional<size_t> positionOf(cl_device_id device, const std::vector<cl_device_id>& devices) {
  const auto rootOf = [](cl_device_id each) { return &Device::of(each); };
  auto found = std::ranges::find(devices, device);
  if (found == devices.end())
    found = std::ranges::find(devices, rootOf(device), rootOf);
  return found == devices.end() ? std::nullopt : std::optional<size_t>(found - devices.begin());
}

} // namespace clmend
