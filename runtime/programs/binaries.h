#pragma once

#include "icd/info.h"
#include "programs/building.h"

// Programs that come from binaries, and the binaries of programs.
namespace clmend {

/// clCreateProgramWithBinary, which opens envelopes.
cl_program createWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                            const size_t* lengths, const unsigned char** binaries,
                            cl_int* binaryStatus);

/// clBuildProgram for a program that has no source.
cl_int buildFromBinary(Program& program, const BuildRequest& request);

/// The driver's binary of the program for one device; "" if it has none.
std::string driversBinary(cl_program handle, cl_device_id device);

/// Answers CL_PROGRAM_BINARY_SIZES or CL_PROGRAM_BINARIES.
cl_int replyBinaries(cl_program handle, cl_program_info name, const Reply& reply);

} // namespace clmend
