#include "launches/kernel.h"

#include "icd/info.h"
#include "model/quirks.h"
#include "model/settings.h"

namespace clmend {

Kernel::Kernel(cl_kernel handle, cl_program programHandle, std::shared_ptr<Program> program,
               std::shared_ptr<Build> build)
    : programHandle_(programHandle), program_(std::move(program)), build_(std::move(build)) {
  const auto& kernels = build_->recipe.manifest.kernels;
  const auto entry =
      kernels.find(askText(driver().clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME));
  differsFromSpare_ =
      entry != kernels.end() && !recipe().form &&
      entry->second.arity != ask<cl_uint>(driver().clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
  if (entry != kernels.end() && !differsFromSpare_) {
    signature_ = &entry->second;
    lowered_ = std::make_unique<LoweredKernel>(handle, entry->first, *signature_, *build_);
  }
  ++program_->attachedKernels;
  Programs::get().retain(programHandle_);
  holdsProgram_ =
      build_->shadow || (lowered_ && needsRemedy(quirk::forgottenPrograms, {}, settings().disable));
  if (holdsProgram_)
    driver().clRetainProgram(programHandle_);
}

Kernel::Kernel(cl_kernel handle, const Kernel& original)
    : Kernel(handle, original.programHandle_, original.program_, original.build_) {
  if (lowered_)
    lowered_->copyArguments(*original.lowered_);
}

Kernel::~Kernel() {
  --program_->attachedKernels;
  Programs::get().release(programHandle_);
  if (holdsProgram_)
    driver().clReleaseProgram(programHandle_);
}

bool Kernel::manifestHolds() const {
  return recipe().form || (!differsFromSpare_ &&
                           build_->spareCheck.settle(recipe(), codeOf(programHandle_, build_)) ==
                               SpareCheck::State::Holds);
}

PlainKernel::PlainKernel(cl_program programHandle)
    : programHandle_(programHandle), program_(Programs::get().find(programHandle)) {
  if (!program_)
    return;
  ++program_->plainKernels;
  Programs::get().retain(programHandle_);
}

PlainKernel::~PlainKernel() {
  if (!program_)
    return;
  --program_->plainKernels;
  Programs::get().release(programHandle_);
}

} // namespace clmend
