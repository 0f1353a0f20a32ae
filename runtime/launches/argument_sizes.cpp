#include "launches/argument_sizes.h"

#include "icd/info.h"
#include "launches/explanations.h"
#include "launches/host_kernel.h"
#include "launches/split_kernel.h"
#include "launches/stray_handles.h"
#include "model/cures.h"

#include <bit>

namespace clmend {
namespace {

using DeclaredParameter = KernelFacts::Parameter;

cl_int setAndNote(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  return guarded([&] {
    HostKernel* kernel = HostKernel::find(handle);
    const cl_int status = kernel && kernel->isWhollyDrivers() && !holdsEmulatedHandle(size, value)
                              ? driver().clSetKernelArg(handle, index, size, value)
                              : forEachPart(handle, [&](cl_kernel part) {
                                  return setArgumentOfPart(part, index, size, value);
                                });
    if (kernel && status == CL_SUCCESS)
      kernel->arguments.note(index, size, value);
    return status;
  });
}

/// Nothing unless the number is the same whether the host meant it as signed or not, or is a
/// negative one that loses only copies of its sign.
std::optional<std::string> resizedInteger(const DeclaredParameter& parameter, std::string bytes) {
  static_assert(std::endian::native == std::endian::little);
  if (!std::has_single_bit(bytes.size()) || bytes.size() > sizeof(cl_long))
    return std::nullopt;
  const auto isNegative = [](std::string_view number) { return (number.back() & 0x80) != 0; };
  const bool wasNegative = isNegative(bytes);
  const bool losesBits =
      bytes.find_first_not_of(wasNegative ? '\xff' : '\0', parameter.bytes) != std::string::npos;
  const bool grows = bytes.size() < parameter.bytes;
  bytes.resize(parameter.bytes);
  const bool becomesNegative =
      parameter.kind == DeclaredParameter::Kind::Signed && isNegative(bytes);
  if (losesBits || (grows && wasNegative) || wasNegative != becomesNegative)
    return std::nullopt;
  return bytes;
}

std::optional<std::string> resizedValue(const DeclaredParameter& parameter, std::string bytes) {
  using Kind = DeclaredParameter::Kind;
  if (parameter.kind == Kind::Signed || parameter.kind == Kind::Unsigned)
    return resizedInteger(parameter, std::move(bytes));
  if (parameter.kind != Kind::Triple || bytes.size() != parameter.bytes / 4 * 3)
    return std::nullopt;
  bytes.resize(parameter.bytes);
  return bytes;
}

std::string causeOfBadSize(const DeclaredParameter* parameter, size_t size, bool isMendable) {
  using Kind = DeclaredParameter::Kind;
  const std::string given = "was given " + std::to_string(size) + " bytes";
  if (!parameter || parameter->kind == Kind::Local)
    return given + ", which the driver does not take";
  const bool isValue = parameter->kind <= Kind::OtherValue;
  const bool isInteger = parameter->kind == Kind::Signed || parameter->kind == Kind::Unsigned;
  return given + ", and takes " + std::to_string(isValue ? parameter->bytes : sizeof(cl_mem)) +
         (isMendable
              ? "; " + std::string(cure::resizeArguments) + " would cure that, but is disabled"
          : isInteger ? "; the value is not certain to fit"
                      : "");
}

cl_int mendOrExplain(cl_kernel handle, cl_uint index, size_t size, const void* value,
                     cl_int status) {
  const std::string name = nameOfKernel(handle);
  const KernelFacts* facts = factsOfPart(handle);
  const DeclaredParameter* parameter =
      facts && index < facts->parameters.size() ? &facts->parameters[index] : nullptr;
  std::string cause = "was given a value that it cannot take";
  if (status == CL_INVALID_ARG_INDEX) {
    cause = "does not exist, as there are " + std::to_string(hostsArity(handle));
  } else if (status == CL_INVALID_ARG_SIZE) {
    // Only a local argument takes one byte with no value.
    if (size == 0 && !value && applies(cure::fillEmptyLocals) &&
        (!parameter || parameter->kind == DeclaredParameter::Kind::Local) &&
        setAndNote(handle, index, 1, nullptr) == CL_SUCCESS)
      return CL_SUCCESS;
    const std::optional<std::string> bytes =
        parameter && value && size > 0 && size < sizeof(cl_long16)
            ? resizedValue(*parameter, {static_cast<const char*>(value), size})
            : std::nullopt;
    if (bytes && applies(cure::resizeArguments))
      return setAndNote(handle, index, bytes->size(), bytes->data());
    cause = causeOfBadSize(parameter, size, bytes.has_value());
  }
  explainError(name + "|" + std::to_string(index), status,
               argumentText(facts, index) + " of kernel '" + name + "' " + cause);
  return status;
}

} // namespace

cl_int setHostsArgument(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  const cl_int status = setAndNote(handle, index, size, value);
  if (status == CL_SUCCESS || !HostKernel::find(handle))
    return status;
  return guarded([&] { return mendOrExplain(handle, index, size, value, status); });
}

} // namespace clmend
