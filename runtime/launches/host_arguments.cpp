#include "launches/host_arguments.h"

#include "launches/parts.h"
#include "launches/sub_buffers.h"

#include <algorithm>
#include <cstring>

namespace clmend {

cl_mem HostArguments::Argument::asBuffer() const {
  cl_mem handle = nullptr;
  if (bytes.size() == sizeof(cl_mem))
    std::memcpy(static_cast<void*>(&handle), bytes.data(), sizeof(cl_mem));
  return handle;
}

HostArguments::Argument& HostArguments::cleared(cl_uint index) {
  if (index >= arguments_.size())
    arguments_.resize(index + 1);
  Argument& argument = arguments_[index];
  if (argument.bytes.empty())
    bytesWithoutValue_ -= argument.size;
  argument.isSet = true;
  argument.size = 0;
  argument.bytes.clear();
  argument.setPointer = nullptr;
  return argument;
}

void HostArguments::note(cl_uint index, size_t size, const void* value) {
  // Most calls only change a value.
  if (value && size > 0 && index < arguments_.size() && arguments_[index].bytes.size() == size) {
    std::memcpy(arguments_[index].bytes.data(), value, size);
    return;
  }
  Argument& argument = cleared(index);
  argument.size = size;
  if (value)
    argument.bytes.assign(static_cast<const char*>(value), size);
  else
    bytesWithoutValue_ += size;
}

void HostArguments::notePointer(cl_uint index, KernelUse set) {
  cleared(index).setPointer = std::move(set);
}

const HostArguments::Argument& HostArguments::operator[](size_t index) const {
  static const Argument& unset = *new Argument;
  return index < arguments_.size() ? arguments_[index] : unset;
}

bool HostArguments::hasShiftedBuffer() const {
  return hasShiftedBuffers() && std::ranges::any_of(arguments_, [](const Argument& argument) {
           return shiftOf(argument.asBuffer()) != 0;
         });
}

void HostArguments::giveTo(cl_kernel kernel, const std::function<bool(cl_uint)>& isWanted) const {
  for (cl_uint index = 0; index < arguments_.size(); ++index)
    if (const Argument& argument = arguments_[index]; argument.isSet && isWanted(index))
      check(argument.setPointer
                ? argument.setPointer(kernel)
                : setArgumentOfPart(kernel, index, argument.size,
                                    argument.bytes.empty() ? nullptr : argument.bytes.data()));
  for (const auto& [name, set] : execInfo_)
    check(set(kernel));
}

} // namespace clmend
