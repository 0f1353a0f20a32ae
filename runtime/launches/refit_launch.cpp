#include "launches/refit_launch.h"

#include "icd/info.h"
#include "icd/user_events.h"
#include "launches/print_log.h"
#include "launches/sub_buffers.h"

namespace clmend {
namespace {

/// A range has at most so many sizes of group.
constexpr size_t mostIdleKernels = 8;
/// The groups whose local memory has moved run in batches that need no more than this.
constexpr size_t mostMovedBytes = size_t{256} << 20;

void addPiece(Command& command, cl_kernel kernel, const Range& range, Attempt& attempt) {
  Launch{command.queue(), range, 0, nullptr, nullptr}.addTo(
      command, [&](const Launch& step) { return launchPart(kernel, step); });
  attempt.hasRunInPart = true;
}

class RefitLaunch {
public:
  RefitLaunch(const Demands& demands, const Refit& refit, const Geometry& geometry,
              std::vector<AdoptedKernel>& kernels, const Launch& launch)
      : demands_(demands), refit_(refit), geometry_(geometry), kernels_(kernels),
        program_(demands.build->refits.programFor(refit, *demands.build)),
        build_(buildOf(program_)),
        command_(launch.queue, launch.waitCount, launch.waitList, launch.event) {
    // A launch that waits behind a user event may not have read its arguments yet.
    if (userEventsMatter() && hasOpenUserEvent(command_.context()))
      firstKernel_ = kernels_.size();
    else if (kernels_.size() > mostIdleKernels)
      kernels_.resize(mostIdleKernels);
  }

  Attempt run(cl_command_type type) {
    Attempt attempt{nullptr, refit_.hasGeometry() ? refit_.driverGroup : geometry_.group};
    attempt.kernel = kernelFor(0);
    attempt.status = guarded([&] {
      if (refit_.hasGeometry())
        addPieces(attempt);
      else
        addWhole(attempt);
      if (log_)
        log_->print(command_, build_->terms.printedTexts);
      command_.finish(type);
    });
    return attempt;
  }

private:
  using Kind = LaunchTerms::Addition::Kind;

  cl_kernel kernelFor(size_t piece) {
    piece += firstKernel_;
    if (piece == kernels_.size())
      kernels_.push_back(createPart(program_, build_, refit_.kernel.c_str()));
    return kernels_[piece].get();
  }

  bool isMoved(size_t index) const {
    return refit_.movesLocals && demands_.isOfKind(index, KernelFacts::Parameter::Kind::Local);
  }

  /// Where an argument starts among a group's moved bytes. Past the last, that is their number.
  cl_ulong movedOffsetOf(size_t argument) const {
    cl_ulong offset = build_->terms.movedBytes;
    for (size_t index = 0; index < argument; ++index)
      offset += isMoved(index) ? movedSizeOf(demands_.arguments[index].size) : 0;
    return offset;
  }
  cl_ulong movedStride() const {
    return std::max<cl_ulong>(movedOffsetOf(demands_.arguments.size()), 1);
  }

  void setArguments(cl_kernel kernel, const Sides& firstGroup) {
    cl_uint index = 0;
    const auto set = [&]<typename Value>(const Value& value) {
      check(setArgumentOfPart(kernel, index, sizeof(Value), static_cast<const void*>(&value)));
    };
    demands_.arguments.giveTo(kernel, [&](cl_uint each) { return !isMoved(each); });
    for (; index < demands_.arguments.size(); ++index)
      if (isMoved(index))
        set(locals_);
    for (const auto& [kind, of] : build_->terms.additions) {
      if (kind == Kind::Geometry)
        set(wordsOf(firstGroup));
      else if (kind == Kind::Shift)
        set(cl_ulong{shiftOf(demands_.arguments[of].asBuffer())});
      else if (kind == Kind::Locals)
        set(locals_);
      else if (kind == Kind::LocalSize)
        set(static_cast<cl_uint>(demands_.arguments[of].size));
      else if (kind == Kind::PrintLog)
        set((log_ ? *log_ : log_.emplace(command_)).buffer());
      else
        set(kind == Kind::LocalStride ? movedStride() : movedOffsetOf(of));
      ++index;
    }
  }

  cl_ulong16 wordsOf(const Sides& firstGroup) const {
    cl_ulong16 words{};
    cl_ulong* next = words.s;
    for (const Sides& sides : {geometry_.size, geometry_.offset, firstGroup})
      next = std::ranges::copy(sides, next).out;
    return words;
  }

  void addWhole(Attempt& attempt) {
    setArguments(attempt.kernel, {});
    addPiece(command_, attempt.kernel,
             {geometry_.dimensions, geometry_.offset.data(), geometry_.size.data(),
              geometry_.hasGroup() ? geometry_.group.data() : nullptr},
             attempt);
  }

  size_t mostGroups() const {
    if (!refit_.movesLocals)
      return SIZE_MAX;
    const auto largest = ask<cl_ulong>(driver().clGetDeviceInfo, demands_.deviceHandle,
                                       CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return std::max<size_t>(std::min<cl_ulong>(mostMovedBytes, largest / 2) / movedStride(), 1);
  }

  void addPieces(Attempt& attempt) {
    const std::vector<Geometry::Piece> pieces = geometry_.pieces(mostGroups());
    if (refit_.movesLocals)
      locals_ = command_.scratch(volumeOf(pieces[0].groups) * movedStride());
    const Sides parts = build_->terms.isFolded ? Sides{1, 1, 1} : refit_.slices();
    for (size_t count = 0; const Geometry::Piece& piece : pieces) {
      Sides size{};
      Sides group{};
      for (size_t axis = 0; axis < size.size(); ++axis) {
        // So each of the driver's work-items stands for one of the host's in its first turn.
        group[axis] = std::min(piece.group[axis], refit_.driverGroup[axis]);
        size[axis] = piece.groups[axis] * parts[axis] * group[axis];
      }
      cl_kernel kernel = kernelFor(count++);
      setArguments(kernel, piece.firstGroup);
      addPiece(command_, kernel, {geometry_.dimensions, nullptr, size.data(), group.data()},
               attempt);
    }
  }

  const Demands& demands_;
  const Refit& refit_;
  const Geometry& geometry_;
  std::vector<AdoptedKernel>& kernels_;
  cl_program program_;
  std::shared_ptr<Build> build_;
  Command command_;
  size_t firstKernel_ = 0;
  cl_mem locals_ = nullptr;
  std::optional<PrintLog> log_;
};

} // namespace

Attempt launchInPieces(const Demands& demands, const Launch& launch) {
  const Geometry& geometry = demands.geometry;
  Attempt attempt{demands.part, geometry.group};
  attempt.status = guarded([&] {
    Command command(launch.queue, launch.waitCount, launch.waitList, launch.event);
    for (const Geometry::Piece& piece : geometry.pieces()) {
      Sides offset{};
      Sides size{};
      for (size_t axis = 0; axis < size.size(); ++axis) {
        offset[axis] = geometry.offset[axis] + piece.firstGroup[axis] * geometry.group[axis];
        size[axis] = piece.groups[axis] * piece.group[axis];
      }
      addPiece(command, demands.part,
               {geometry.dimensions, offset.data(), size.data(), piece.group.data()}, attempt);
    }
    command.finish(launch.type);
  });
  return attempt;
}

Attempt launchRefit(const Demands& demands, const Refit& refit, const Geometry& geometry,
                    std::vector<AdoptedKernel>& kernels, const Launch& launch) {
  if (!demands.build)
    throw Error("its program was not made from OpenCL C");
  if (!demands.facts && (refit.movesLocals || !refit.shifted.empty()))
    throw Error("the rewriter has not read its source");
  return RefitLaunch(demands, refit, geometry, kernels, launch).run(launch.type);
}

} // namespace clmend
