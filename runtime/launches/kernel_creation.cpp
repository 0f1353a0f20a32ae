// The calls that create, clone and release kernels.
#include "icd/info.h"
#include "launches/calls.h"
#include "launches/converted_arguments.h"
#include "launches/host_kernel.h"
#include "launches/split_kernel.h"
#include "model/cures.h"

#include <algorithm>

namespace clmend {
namespace {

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
  for (cl_uint index = 0; kernels && index < created; ++index)
    HostKernel::add(kernels[index], {});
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

AdoptedKernel cloneByDriver(cl_kernel original) {
  const auto split = SplitKernels::get().find(original);
  if (!split)
    return clonePart(original);
  Assembly assembly(split->program);
  for (const SplitKernel::Part& part : split->parts)
    assembly.add(part.build, clonePart(part.kernel));
  return assembly.finish();
}

cl_kernel handOver(AdoptedKernel kernel, HostArguments arguments = {}) {
  HostKernel::add(kernel.get(), std::move(arguments));
  return kernel.release();
}

cl_kernel cloneKernel(cl_kernel original) {
  const HostKernel* known = HostKernel::find(original);
  AdoptedKernel clone;
  const cl_int status = guarded([&] { clone = cloneByDriver(original); });
  // That is the answer of a platform that is older than the call.
  if (status == CL_INVALID_OPERATION && known && applies(cure::supplyNewerCalls)) {
    clone = createKernel(programOfPart(original), nameOfKernel(original).c_str());
    forEachPart(clone.get(), [&](cl_kernel part) {
      known->arguments.giveTo(part, [](cl_uint) { return true; });
      return CL_SUCCESS;
    });
  }
  require(clone != nullptr, status);
  return handOver(std::move(clone), known ? known->arguments : HostArguments());
}

} // namespace

// Each kernel is in one of the first two tables, which count its references for the others.
cl_int releaseKernel(cl_kernel kernel) {
  if (Kernels::get().release(kernel) == 0 || PlainKernels::get().release(kernel) == 0) {
    HostKernel::remove(kernel);
    ConvertedKernels::get().release(kernel);
    SplitKernels::get().release(kernel);
  }
  return driver().clReleaseKernel(kernel);
}

void installKernelCreation(cl_icd_dispatch& calls) {
  calls.clCreateKernel = [](cl_program program, const char* name, cl_int* status) {
    return guarded(status, [&] { return handOver(createKernel(program, name)); });
  };
  calls.clCreateKernelsInProgram = [](auto... arguments) {
    return guarded([&] { createKernelsInProgram(arguments...); });
  };
  calls.clCloneKernel = [](cl_kernel original, cl_int* status) {
    return guarded(status, [&] { return cloneKernel(original); });
  };
  calls.clRetainKernel = [](cl_kernel kernel) {
    Kernels::get().retain(kernel);
    PlainKernels::get().retain(kernel);
    return driver().clRetainKernel(kernel);
  };
  calls.clReleaseKernel = releaseKernel;
}

} // namespace clmend
