#pragma once

#include "images/image.h"

namespace clmend {

/// The arguments of clCreateImage and its older and newer forms.
struct ImageRequest {
  cl_context context;
  cl_mem_flags flags;
  const cl_image_format* format;
  const cl_image_desc* description;
  void* hostPointer;
  const cl_mem_properties* properties = nullptr;
};

/// False if the request is the driver's to grant or to reject.
bool needsEmulation(const ImageRequest& request);

/// Checks the request as the specification says, and makes the image.
cl_mem createImage(const ImageRequest& request);

bool driverHasFormat(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                     const cl_image_format& format);

/// The driver's formats, then those that clmend adds.
std::vector<cl_image_format> supportedFormats(cl_context context, cl_mem_flags flags,
                                              cl_mem_object_type type);

} // namespace clmend
