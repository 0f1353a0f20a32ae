// Saving and loading the binaries of programs.
#pragma once

#include "support/workbench.hpp"

namespace host {

/// One for each of the program's devices.
inline std::vector<Bytes> binariesOf(cl_program program) {
  std::vector<Bytes> binaries;
  for (std::size_t size :
       queryList<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES))
    binaries.emplace_back(size);
  std::vector<cl_uchar*> pointers;
  for (Bytes& binary : binaries)
    pointers.push_back(binary.data());
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, pointers.size() * sizeof(cl_uchar*),
                         pointers.data(), nullptr));
  return binaries;
}

/// Takes one binary for each of the context's devices, and does not build.
inline ProgramHandle loadBinaries(cl_context context, const std::vector<Bytes>& binaries) {
  const auto devices = queryList<cl_device_id>(clGetContextInfo, context, CL_CONTEXT_DEVICES);
  std::vector<std::size_t> sizes;
  std::vector<const cl_uchar*> pointers;
  for (const Bytes& binary : binaries) {
    sizes.push_back(binary.size());
    pointers.push_back(binary.data());
  }
  std::vector<cl_int> statuses(binaries.size(), CL_INVALID_BINARY);
  ProgramHandle program =
      clCreateProgramWithBinary(context, binaries.size(), devices.data(), sizes.data(),
                                pointers.data(), statuses.data(), Checked());
  for (cl_int status : statuses)
    check(status);
  return program;
}

} // namespace host
