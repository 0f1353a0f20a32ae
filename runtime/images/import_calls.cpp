// Images that belong to OpenGL or EGL. They stay the driver's, so it must have such images.
#include "device/device.h"
#include "images/calls.h"

#include <tuple>

namespace clmend {
namespace {

constexpr cl_GLenum glTexture3d = 0x806F;

void requireDriverImages(cl_context context, Shape shape) {
  if (context && !driverShapes(context)[indexOf(shape)])
    failWith(CL_INVALID_OPERATION, "cannot share an image with OpenGL or EGL: this context's " +
                                       nameOf(shape) + " images are emulated");
}

template <auto call, Shape shape>
constexpr auto importImage = [](cl_context context, auto... rest) {
  cl_int* status = std::get<cl_int*>(std::tuple(rest...));
  const cl_int refusal = guarded([&] { requireDriverImages(context, shape); });
  if (refusal == CL_SUCCESS)
    return (driver().*call)(context, rest...);
  return guarded(status, [&]() -> cl_mem { throw Failure{refusal}; });
};

} // namespace

void installImportCalls(cl_icd_dispatch& calls) {
  using Calls = cl_icd_dispatch;
  calls.clCreateFromEGLImageKHR = importImage<&Calls::clCreateFromEGLImageKHR, Shape::Plane>;
  calls.clCreateFromGLRenderbuffer = importImage<&Calls::clCreateFromGLRenderbuffer, Shape::Plane>;
  calls.clCreateFromGLTexture2D = importImage<&Calls::clCreateFromGLTexture2D, Shape::Plane>;
  calls.clCreateFromGLTexture3D = importImage<&Calls::clCreateFromGLTexture3D, Shape::Volume>;
  calls.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target,
                                   auto... rest) {
    constexpr auto call = &Calls::clCreateFromGLTexture;
    return target == glTexture3d ? importImage<call, Shape::Volume>(context, flags, target, rest...)
                                 : importImage<call, Shape::Plane>(context, flags, target, rest...);
  };
}

} // namespace clmend
