#include "launches/pieces.h"

#include "icd/info.h"
#include "launches/kernel.h"
#include "model/cures.h"

namespace clmend {
namespace {

struct Piece {
  /// Bit d of `choice` asks for the remainder along dimension d.
  Piece(const Range& whole, unsigned choice) {
    for (cl_uint axis = 0; axis < whole.dimensions; ++axis) {
      const size_t rest = whole.global[axis] % whole.local[axis];
      const size_t full = whole.global[axis] - rest;
      const bool isRest = (choice >> axis & 1) != 0;
      offset[axis] = (whole.offset ? whole.offset[axis] : 0) + (isRest ? full : 0);
      global[axis] = isRest ? rest : full;
      local[axis] = isRest ? rest : whole.local[axis];
      isEmpty |= global[axis] == 0;
    }
  }

  std::array<size_t, 3> offset{};
  std::array<size_t, 3> global{};
  std::array<size_t, 3> local{};
  bool isEmpty = false;
};

bool hasRemainder(const Range& range, size_t largestGroup) {
  if (!range.local || !range.global || range.dimensions > 3)
    return false;
  bool found = false;
  for (cl_uint axis = 0; axis < range.dimensions; ++axis) {
    if (range.local[axis] == 0 || range.global[axis] == 0)
      return false;
    found |= range.global[axis] % range.local[axis] != 0;
    largestGroup /= range.local[axis];
  }
  return found && largestGroup > 0;
}

std::shared_ptr<Build> buildOfKernel(cl_kernel handle, cl_device_id device) {
  const auto kernel = Kernels::get().find(handle);
  return kernel ? kernel->build()
                : buildOf(ask<cl_program>(driver().clGetKernelInfo, handle, CL_KERNEL_PROGRAM),
                          device);
}

} // namespace

std::optional<cl_int> launchInPieces(cl_kernel kernel, const Launch& launch,
                                     const std::function<cl_int(const Launch&)>& start) {
  auto* device = ask<cl_device_id>(driver().clGetCommandQueueInfo, launch.queue, CL_QUEUE_DEVICE);
  const auto build = buildOfKernel(kernel, device);
  if (!build ||
      !build->recipe.divisibleKernels.contains(
          askText(driver().clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME)) ||
      !applies(cure::splitUnevenGroups) ||
      !hasRemainder(launch.range,
                    ask<size_t>(driver().clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE)))
    return std::nullopt;
  Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
  for (unsigned choice = 0; choice < 1U << launch.range.dimensions; ++choice)
    if (const Piece piece(launch.range, choice); !piece.isEmpty) {
      Launch part = launch;
      part.range = {launch.range.dimensions, piece.offset.data(), piece.global.data(),
                    piece.local.data()};
      part.addTo(command, start);
    }
  command.finish(launch.type);
  return CL_SUCCESS;
}

} // namespace clmend
