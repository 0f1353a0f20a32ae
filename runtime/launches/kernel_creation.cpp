// The calls that create, clone and release kernels.
#include "icd/info.h"
#include "launches/calls.h"
#include "launches/converted_arguments.h"
#include "launches/split_kernel.h"

#include <algorithm>

namespace clmend {
namespace {

struct ReleaseWithRecords {
  void operator()(cl_kernel kernel) const { releaseKernel(kernel); }
};
using AdoptedKernel = std::unique_ptr<std::remove_pointer_t<cl_kernel>, ReleaseWithRecords>;

void adopt(cl_kernel kernel, cl_program handle, const std::shared_ptr<Build>& build) {
  if (build && build->isAdapted())
    Kernels::get().add(kernel, std::make_shared<const Kernel>(kernel, handle,
                                                              Programs::get().find(handle), build));
  else
    PlainKernels::get().add(kernel, std::make_shared<const PlainKernel>(handle));
}

AdoptedKernel createPart(cl_program handle, const std::shared_ptr<Build>& build, const char* name) {
  AdoptedKernel kernel(create(driver().clCreateKernel, codeOf(handle, build), name));
  adopt(kernel.get(), handle, build);
  return kernel;
}

cl_uint hostsArity(cl_kernel handle) {
  const auto kernel = Kernels::get().find(handle);
  return kernel && kernel->signature()
             ? kernel->signature()->arity
             : ask<cl_uint>(driver().clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS);
}

/// Gathers the parts of a split kernel.
class Assembly {
public:
  explicit Assembly(std::shared_ptr<Program> program)
      : split_(std::make_shared<SplitKernel>(std::move(program))) {}

  void add(std::shared_ptr<Build> build, AdoptedKernel part) {
    require(!first_ || hostsArity(first_.get()) == hostsArity(part.get()),
            CL_INVALID_KERNEL_DEFINITION);
    split_->parts.push_back({std::move(build), part.get()});
    if (cl_kernel owned = part.release(); !first_)
      first_.reset(owned);
  }

  AdoptedKernel finish() {
    require(first_ != nullptr, CL_INVALID_KERNEL_NAME);
    SplitKernels::get().add(first_.get(), split_);
    return std::move(first_);
  }

private:
  std::shared_ptr<SplitKernel> split_;
  AdoptedKernel first_;
};

bool hasSplitKernels(const std::shared_ptr<Program>& program) {
  return program && program->isSplit() &&
         program->bestBuild()->outcome == Build::Outcome::Succeeded;
}

AdoptedKernel createKernel(cl_program handle, const char* name) {
  const auto program = Programs::get().find(handle);
  if (!hasSplitKernels(program))
    return createPart(handle, program ? program->build() : nullptr, name);
  Assembly assembly(program);
  for (const std::shared_ptr<Build>& build : program->builds()) {
    if (build->outcome != Build::Outcome::Succeeded)
      continue;
    const cl_int status = guarded([&] { assembly.add(build, createPart(handle, build, name)); });
    require(status == CL_SUCCESS || status == CL_INVALID_KERNEL_NAME, status);
  }
  return assembly.finish();
}

/// Those whose definitions differ between the devices are left out.
std::vector<AdoptedKernel> createSplitKernels(cl_program handle, cl_program code) {
  cl_uint count = 0;
  check(driver().clCreateKernelsInProgram(code, 0, nullptr, &count));
  std::vector<cl_kernel> handles(count);
  if (count > 0)
    check(driver().clCreateKernelsInProgram(code, count, handles.data(), nullptr));
  const std::vector<Owned<cl_kernel>> samples(handles.begin(), handles.end());
  std::vector<AdoptedKernel> kernels;
  for (cl_kernel sample : handles) {
    const std::string name = askText(driver().clGetKernelInfo, sample, CL_KERNEL_FUNCTION_NAME);
    const cl_int status = guarded([&] { kernels.push_back(createKernel(handle, name.c_str())); });
    require(status == CL_SUCCESS || status == CL_INVALID_KERNEL_DEFINITION, status);
  }
  return kernels;
}

void createKernelsInProgram(cl_program handle, cl_uint capacity, cl_kernel* kernels,
                            cl_uint* count) {
  const auto program = Programs::get().find(handle);
  const auto build = program ? program->bestBuild() : nullptr;
  cl_uint created = 0;
  if (hasSplitKernels(program)) {
    std::vector<AdoptedKernel> all = createSplitKernels(handle, codeOf(handle, build));
    created = all.size();
    require(!kernels || capacity >= created, CL_INVALID_VALUE);
    for (cl_uint index = 0; kernels && index < created; ++index)
      kernels[index] = all[index].release();
  } else {
    check(driver().clCreateKernelsInProgram(codeOf(handle, build), capacity, kernels, &created));
    for (cl_uint index = 0; kernels && index < created; ++index)
      adopt(kernels[index], handle, build);
  }
  if (count)
    *count = created;
}

AdoptedKernel clonePart(cl_kernel original) {
  AdoptedKernel clone(create(driver().clCloneKernel, original));
  if (const auto kernel = Kernels::get().find(original))
    Kernels::get().add(clone.get(), std::make_shared<const Kernel>(clone.get(), *kernel));
  else if (const auto plain = PlainKernels::get().find(original))
    PlainKernels::get().add(clone.get(),
                            std::make_shared<const PlainKernel>(plain->programHandle()));
  if (const auto converted = ConvertedKernels::get().find(original))
    ConvertedKernels::get().add(clone.get(),
                                std::make_shared<ConvertedArguments>(clone.get(), *converted));
  return clone;
}

AdoptedKernel cloneKernel(cl_kernel original) {
  const auto split = SplitKernels::get().find(original);
  if (!split)
    return clonePart(original);
  Assembly assembly(split->program);
  for (const SplitKernel::Part& part : split->parts)
    assembly.add(part.build, clonePart(part.kernel));
  return assembly.finish();
}

} // namespace

// Each kernel is in one of the first two tables, which count its references for the others.
cl_int releaseKernel(cl_kernel kernel) {
  if (Kernels::get().release(kernel) == 0 || PlainKernels::get().release(kernel) == 0) {
    ConvertedKernels::get().release(kernel);
    SplitKernels::get().release(kernel);
  }
  return driver().clReleaseKernel(kernel);
}

void installKernelCreation(cl_icd_dispatch& calls) {
  calls.clCreateKernel = [](cl_program program, const char* name, cl_int* status) {
    return guarded(status, [&] { return createKernel(program, name).release(); });
  };
  calls.clCreateKernelsInProgram = [](auto... arguments) {
    return guarded([&] { createKernelsInProgram(arguments...); });
  };
  calls.clCloneKernel = [](cl_kernel original, cl_int* status) {
    return guarded(status, [&] { return cloneKernel(original).release(); });
  };
  calls.clRetainKernel = [](cl_kernel kernel) {
    Kernels::get().retain(kernel);
    PlainKernels::get().retain(kernel);
    return driver().clRetainKernel(kernel);
  };
  calls.clReleaseKernel = releaseKernel;
}

} // namespace clmend
