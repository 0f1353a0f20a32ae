// Ownership, error checking and queries for the OpenCL C API.
#pragma once

#include <CL/cl.h>

#include <array>
#include <memory>
#include <source_location>
#include <string>
#include <type_traits>
#include <vector>

namespace host {

using Extent = std::array<std::size_t, 3>;
using Bytes = std::vector<cl_uchar>;

template <class Object, auto release>
class Handle {
public:
  Handle(Object object = nullptr) : owner(object) {}
  operator Object() const { return owner.get(); }
  Object get() const { return owner.get(); }
  void reset() { owner.reset(); }

private:
  struct Release {
    void operator()(Object object) const { release(object); }
  };
  std::unique_ptr<std::remove_pointer_t<Object>, Release> owner;
};

using ContextHandle = Handle<cl_context, clReleaseContext>;
using QueueHandle = Handle<cl_command_queue, clReleaseCommandQueue>;
using MemoryHandle = Handle<cl_mem, clReleaseMemObject>;
using SamplerHandle = Handle<cl_sampler, clReleaseSampler>;
using ProgramHandle = Handle<cl_program, clReleaseProgram>;
using KernelHandle = Handle<cl_kernel, clReleaseKernel>;
using EventHandle = Handle<cl_event, clReleaseEvent>;

/// Throws, naming the caller's line, unless the status is CL_SUCCESS.
void check(cl_int status, std::source_location where = std::source_location::current());

/// Passed as a call's `errcode_ret`; checks the status at the end of the statement.
class Checked {
public:
  Checked(std::source_location where = std::source_location::current()) : where(where) {}
  ~Checked() noexcept(false) { check(status, where); }
  operator cl_int*() { return &status; }

private:
  cl_int status = CL_SUCCESS;
  std::source_location where;
};

/// Calls a clGet...Info function whose answer is an array.
template <class Value, class Query, class... Arguments>
std::vector<Value> queryList(Query query, const Arguments&... arguments) {
  std::size_t size = 0;
  check(query(arguments..., 0, nullptr, &size));
  std::vector<Value> values(size / sizeof(Value));
  if (size != 0)
    check(query(arguments..., size, values.data(), nullptr));
  return values;
}

template <class Value, class Query, class... Arguments>
Value queryValue(Query query, const Arguments&... arguments) {
  Value value{};
  check(query(arguments..., sizeof(Value), &value, nullptr));
  return value;
}

template <class Query, class... Arguments>
std::string queryText(Query query, const Arguments&... arguments) {
  std::vector<char> text = queryList<char>(query, arguments...);
  text.push_back('\0');
  return text.data();
}

template <class Value>
void setArgument(cl_kernel kernel, cl_uint index, const Value& value) {
  check(clSetKernelArg(kernel, index, sizeof(Value), &value));
}

template <class Object, auto release>
void setArgument(cl_kernel kernel, cl_uint index, const Handle<Object, release>& handle) {
  setArgument(kernel, index, handle.get());
}

template <class... Values>
void setArguments(cl_kernel kernel, const Values&... values) {
  cl_uint index = 0;
  (setArgument(kernel, index++, values), ...);
}

/// The devices of that type on the first platform that has any.
std::vector<cl_device_id> findDevices(cl_device_type type);

/// Throws if there is no device.
cl_device_id firstDevice();

KernelHandle createKernel(cl_program program, const std::string& name);

/// Describes an image whose size is given as a region: layers count along the axis after the last.
cl_image_desc describeImage(cl_mem_object_type type, Extent size);

} // namespace host
