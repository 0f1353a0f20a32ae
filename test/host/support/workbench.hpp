// A device with a context and a queue, and the calls that most tests need. Failures throw.
#pragma once

#include "support/opencl.hpp"

namespace host {

inline constexpr Extent zeroOrigin{0, 0, 0};

struct Workbench {
  explicit Workbench(cl_device_id device = firstDevice());
  /// The context holds all the devices; the queue is the first one's.
  explicit Workbench(const std::vector<cl_device_id>& devices);

  ProgramHandle createProgram(const std::string& source) const;
  /// The exception of a failed build holds its log.
  void build(cl_program program, const std::string& options = "") const;
  ProgramHandle buildSource(const std::string& source, const std::string& options = "") const;
  std::string buildLog(cl_program program) const;

  void launch(cl_kernel kernel, Extent globalSize) const;

  template <class... Values>
  void run(cl_program program, const std::string& name, Extent globalSize,
           const Values&... arguments) const {
    const KernelHandle kernel = createKernel(program, name);
    setArguments(kernel, arguments...);
    launch(kernel, globalSize);
    check(clFinish(queue));
  }

  template <class Value>
  MemoryHandle createBuffer(std::vector<Value> values) const {
    return clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                          values.size() * sizeof(Value), values.data(), Checked());
  }

  template <class Value>
  std::vector<Value> readBuffer(cl_mem buffer) const {
    const auto size = queryValue<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE);
    std::vector<Value> values(size / sizeof(Value));
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr));
    return values;
  }

  MemoryHandle createImage(cl_image_format format, const cl_image_desc& description,
                           cl_mem_flags flags = CL_MEM_READ_WRITE, void* pointer = nullptr) const;

  /// An image that starts with a copy of tightly packed pixels.
  template <class Value>
  MemoryHandle createImage(cl_image_format format, cl_mem_object_type type, Extent size,
                           std::vector<Value> pixels) const {
    return createImage(format, describeImage(type, size), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       pixels.data());
  }

  /// The tightly packed pixels of a region.
  template <class Value = cl_uchar>
  std::vector<Value> readImage(cl_mem image, Extent region, Extent origin = zeroOrigin) const {
    const auto pixelSize = queryValue<std::size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
    std::vector<Value> pixels(region[0] * region[1] * region[2] * pixelSize / sizeof(Value));
    check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0,
                             pixels.data(), 0, nullptr, nullptr));
    return pixels;
  }

  std::vector<cl_image_format> supportedFormats(cl_mem_object_type type, cl_mem_flags flags) const;
  SamplerHandle createSampler(bool normalized, cl_addressing_mode addressing,
                              cl_filter_mode filter) const;

  cl_device_id device;
  ContextHandle context;
  QueueHandle queue;
};

} // namespace host
