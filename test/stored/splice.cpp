#include "splice.hpp"

#include "support/driver.hpp"

#define XXH_INLINE_ALL
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include <stdexcept>

namespace host {
namespace {

std::string seal(const nlohmann::json& record) {
  std::string body;
  nlohmann::json::to_cbor(record, body);
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits(body.data(), body.size()));
  std::string line = "clmend-binary 1 ";
  for (const unsigned char byte : digest.digest)
    line += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return line + "\n" + body;
}

/// A record without a form holds its lowered source only as a spare.
std::string sourceOfBinary(const nlohmann::json& record, const std::string& original) {
  if (!record.contains("driver_shapes"))
    return original;
  // Launches build their own variants, so this one needs no format. All of them take long to build.
  std::string source = "#define CLMEND_CHANNEL_TYPES 0u\n#define CLMEND_ANY_FORMAT 0u\n"
                       "#define CLMEND_ALL_FORMATS 0u\n";
  if (record.at("driver_samplers"))
    source += "#define CLMEND_NATIVE_samplers 1\n";
  unsigned shapes = record.at("driver_shapes");
  for (const std::string shape : {"1d", "1d_buffer", "1d_array", "2d", "2d_array", "3d"}) {
    if (shapes & 1)
      source += "#define CLMEND_NATIVE_" + shape + " 1\n";
    shapes >>= 1;
  }
  return source + record.at("units").at(0).at("source").get<std::string>();
}

std::string driversBinary(const Workbench& bench, const std::string& source,
                          const std::string& options) {
  const cl_icd_dispatch& driver = driverOf(bench.device);
  const char* text = source.c_str();
  cl_program program =
      driver.clCreateProgramWithSource(bench.context, 1, &text, nullptr, Checked());
  if (driver.clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr) != CL_SUCCESS)
    throw std::runtime_error(
        queryText(driver.clGetProgramBuildInfo, program, bench.device, CL_PROGRAM_BUILD_LOG));
  std::string binary(
      queryValue<std::size_t>(driver.clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char* place = binary.data();
  check(driver.clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr));
  check(driver.clReleaseProgram(program));
  return binary;
}

} // namespace

std::string withFreshBinary(const Workbench& bench, const std::string& envelope,
                            const std::string& original) {
  nlohmann::json record = nlohmann::json::from_cbor(envelope.substr(envelope.find('\n') + 1));
  if (seal(record) != envelope)
    throw std::runtime_error("the envelope does not survive being opened and sealed");
  record.at("binary") = driversBinary(bench, sourceOfBinary(record, original),
                                      record.at("units").at(0).at("options"));
  return seal(record);
}

} // namespace host
