#include "launches/format_converter.h"

#include "device/query.h"
#include "launches/lowered_kernel.h"
#include "programs/building.h"

namespace clmend {
namespace {

/// Its images are always emulated, so the device library does the decoding and the rounding.
constexpr const char* converterSource = R"(
#define AT (int2)(get_global_id(0), get_global_id(1))
#define GET(kind, image) read_image##kind(image, nearest, AT)
#define CONVERTERS(kind) \
  __kernel void widen_##kind(__read_only image2d_t narrow, __write_only image2d_t wide) { \
    write_image##kind(wide, AT, GET(kind, narrow)); \
  } \
  __kernel void narrow_##kind(__read_only image2d_t wide, __read_only image2d_t before, \
                              __write_only image2d_t narrow) { \
    if (any(as_uint4(GET(kind, wide)) != as_uint4(GET(kind, before)))) \
      write_image##kind(narrow, AT, GET(kind, wide)); \
  }
__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
CONVERTERS(f)
CONVERTERS(i)
CONVERTERS(ui)
)";

/// Makes a buffer an emulated 2D image for a while, with the slices one below another.
class PlaneView {
public:
  PlaneView(cl_mem buffer, const PixelFormat& format, const Extent& extent) : buffer_(buffer) {
    auto image = std::make_shared<Image>();
    image->buffer = buffer;
    image->type = CL_MEM_OBJECT_IMAGE2D;
    image->format = format;
    image->grid = Grid::tight(format.size(), {extent[0], extent[1] * extent[2], 1});
    image->code = format.code(false);
    Images::get().add(buffer, std::move(image));
  }
  PlaneView(const PlaneView&) = delete;
  PlaneView& operator=(const PlaneView&) = delete;
  ~PlaneView() { Images::get().release(buffer_); }

private:
  cl_mem buffer_;
};

void launchConverter(Command& command, Build& converter, const Conversion& conversion,
                     std::string name, const std::vector<cl_mem>& arguments) {
  const PixelFormat widened = widenedFormat(conversion.format);
  const cl_channel_type type = widened.format.image_channel_data_type;
  name += type == CL_FLOAT ? "f" : type == CL_SIGNED_INT32 ? "i" : "ui";
  const PlaneView narrow(conversion.narrow, conversion.format, conversion.extent);
  const PlaneView wide(conversion.wide, widened, conversion.extent);

  const Owned<cl_kernel> handle(
      create(driver().clCreateKernel, converter.shadow.get(), name.c_str()));
  LoweredKernel kernel(handle.get(), name, converter.recipe.manifest.kernels.at(name), converter);
  for (cl_uint index = 0; index < arguments.size(); ++index)
    check(kernel.setArgument(index, sizeof(cl_mem), static_cast<const void*>(&arguments[index])));
  const size_t size[] = {conversion.extent[0], conversion.extent[1] * conversion.extent[2]};
  Launch{command.queue(), {2, nullptr, size, nullptr}, 0, nullptr, nullptr}.addTo(
      command, [&](const Launch& step) { return kernel.launch(step); });
}

} // namespace

PixelFormat widenedFormat(const PixelFormat& format) {
  const cl_channel_type type = format.format.image_channel_data_type;
  const bool isSigned = type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32;
  const bool isUnsigned = type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32;
  const cl_channel_type wide = isSigned     ? CL_SIGNED_INT32
                               : isUnsigned ? CL_UNSIGNED_INT32
                                            : CL_FLOAT;
  return PixelFormat::describe({CL_RGBA, wide}).value_or(PixelFormat());
}

std::shared_ptr<Build> buildConverter(cl_context context) {
  Owned<cl_program> handle = programFromSource(context, converterSource);
  Program program(std::string{converterSource});
  const cl_int status = buildFromSource(program, {handle.get(), devicesOf(context), "", {}});
  std::shared_ptr<Build> build = program.build();
  if (status != CL_SUCCESS || build->recipe.manifest.empty())
    failWith(CL_INVALID_MEM_OBJECT,
             "cannot convert an emulated image for a kernel that was not rewritten\n" +
                 (build ? build->report.diagnostics : ""));
  if (!build->shadow)
    build->shadow = std::move(handle);
  build->spareCheck.settle(build->recipe, build->shadow.get());
  return build;
}

void widenPixels(Command& command, Build& converter, const Conversion& conversion) {
  launchConverter(command, converter, conversion, "widen_", {conversion.narrow, conversion.wide});
}

void narrowPixels(Command& command, Build& converter, const Conversion& conversion) {
  launchConverter(command, converter, conversion, "narrow_",
                  {conversion.wide, conversion.narrow, conversion.narrow});
}

} // namespace clmend
