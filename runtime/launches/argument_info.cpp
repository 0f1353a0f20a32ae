#include "launches/argument_info.h"

#include "icd/info.h"
#include "launches/parts.h"
#include "model/cures.h"

#include <algorithm>

namespace clmend {
namespace {

std::string originalName(std::string name) {
  if (name.ends_with(renamedSuffix))
    name.resize(name.size() - renamedSuffix.size());
  return name;
}

/// An emulated type has its own name behind a prefix: `double4*` is `clmend_double4*`.
std::string originalTypeName(std::string name) {
  constexpr std::string_view prefix = "clmend_";
  if (name.starts_with("clmend_double") || name.starts_with("clmend_half"))
    name.erase(0, prefix.size());
  return name;
}

cl_int describeArgument(const Manifest::Argument& argument, cl_kernel_arg_info name,
                        const Reply& reply) {
  switch (name) {
  case CL_KERNEL_ARG_NAME:
    return reply.text(originalName(argument.name));
  case CL_KERNEL_ARG_TYPE_NAME:
    return reply.text(argument.typeName);
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return reply.value<cl_kernel_arg_type_qualifier>(CL_KERNEL_ARG_TYPE_NONE);
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return reply.value<cl_uint>(argument.role == Manifest::Argument::Role::Sampler
                                    ? CL_KERNEL_ARG_ADDRESS_PRIVATE
                                    : CL_KERNEL_ARG_ADDRESS_GLOBAL);
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return reply.value<cl_uint>(argument.role == Manifest::Argument::Role::Image
                                    ? CL_KERNEL_ARG_ACCESS_READ_ONLY + cl_uint(argument.kind.access)
                                    : CL_KERNEL_ARG_ACCESS_NONE);
  default:
    return CL_INVALID_VALUE;
  }
}

cl_int describeByDriver(cl_kernel handle, cl_uint index, cl_kernel_arg_info name,
                        const Reply& reply) {
  const auto kernel = Kernels::get().find(handle);
  if (const Manifest::Kernel* signature = kernel ? kernel->signature() : nullptr) {
    if (index >= signature->arity)
      return CL_INVALID_ARG_INDEX;
    if (const Manifest::Argument* argument = signature->loweredAt(index)) {
      // The information is there only when the driver's would be.
      size_t ignored = 0;
      const cl_int status = driver().clGetKernelArgInfo(handle, index, name, 0, nullptr, &ignored);
      return status == CL_SUCCESS ? describeArgument(*argument, name, reply) : status;
    }
  }
  if (kernel && name == CL_KERNEL_ARG_NAME)
    return guarded([&] {
      return reply.text(originalName(askText(driver().clGetKernelArgInfo, handle, index, name)));
    });
  // Also for a plain kernel, whose source may have been rewritten ahead of time.
  if (name == CL_KERNEL_ARG_TYPE_NAME)
    return guarded([&] {
      return reply.text(
          originalTypeName(askText(driver().clGetKernelArgInfo, handle, index, name)));
    });
  return reply.from(driver().clGetKernelArgInfo, handle, index, name);
}

cl_int describeByFacts(const KernelFacts::Parameter& parameter, cl_kernel_arg_info name,
                       const Reply& reply) {
  using Kind = KernelFacts::Parameter::Kind;
  const auto ifQualified = [&](std::string_view word, cl_uint flag) {
    return parameter.qualifiers.contains(word) ? flag : 0;
  };
  const auto* access = std::ranges::find_if(
      accessNames, [&](std::string_view word) { return parameter.qualifiers.contains(word); });
  const bool isImage = access != accessNames.end();
  switch (name) {
  case CL_KERNEL_ARG_NAME:
    return reply.text(originalName(parameter.name));
  case CL_KERNEL_ARG_TYPE_NAME:
    return reply.text(parameter.typeName);
  case CL_KERNEL_ARG_TYPE_QUALIFIER:
    return reply.value<cl_kernel_arg_type_qualifier>(
        ifQualified("const", CL_KERNEL_ARG_TYPE_CONST) |
        ifQualified("restrict", CL_KERNEL_ARG_TYPE_RESTRICT) |
        ifQualified("volatile", CL_KERNEL_ARG_TYPE_VOLATILE));
  case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
    return reply.value<cl_uint>(parameter.kind == Kind::Global || isImage
                                    ? CL_KERNEL_ARG_ADDRESS_GLOBAL
                                : parameter.kind == Kind::Constant ? CL_KERNEL_ARG_ADDRESS_CONSTANT
                                : parameter.kind == Kind::Local    ? CL_KERNEL_ARG_ADDRESS_LOCAL
                                                                   : CL_KERNEL_ARG_ADDRESS_PRIVATE);
  case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    return reply.value<cl_uint>(isImage ? CL_KERNEL_ARG_ACCESS_READ_ONLY +
                                              (access - accessNames.begin())
                                        : CL_KERNEL_ARG_ACCESS_NONE);
  default:
    return CL_INVALID_VALUE;
  }
}

} // namespace

cl_int getKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t size,
                        void* value, size_t* needed) {
  const Reply reply{size, value, needed};
  const cl_int status = describeByDriver(handle, index, name, reply);
  if (status != CL_KERNEL_ARG_INFO_NOT_AVAILABLE || !applies(cure::supplyNewerCalls))
    return status;
  return guarded([&] {
    // A newer driver may withhold the information, but an older one never has it.
    const KernelFacts* facts = factsOfPart(handle);
    require(facts && deviceOfPart(handle).queried().version < 120, status);
    require(index < facts->parameters.size(), CL_INVALID_ARG_INDEX);
    return describeByFacts(facts->parameters[index], name, reply);
  });
}

} // namespace clmend
