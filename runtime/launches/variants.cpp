#include "launches/variants.h"

#include "device/device.h"
#include "icd/info.h"
#include "model/pixel_format.h"
#include "model/settings.h"
#include "programs/dump.h"

namespace clmend {
namespace {

std::vector<cl_device_id> builtDevices(cl_program program) {
  auto devices = askList<cl_device_id>(driver().clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  std::erase_if(devices, [&](cl_device_id device) {
    return ask<cl_build_status>(driver().clGetProgramBuildInfo, program, device,
                                CL_PROGRAM_BUILD_STATUS) != CL_BUILD_SUCCESS;
  });
  require(!devices.empty(), CL_INVALID_PROGRAM_EXECUTABLE);
  return devices;
}

cl_mem createPlaceholder(cl_context context, Shape shape) {
  constexpr std::array<cl_mem_object_type, shapeNames.size()> types = {
      CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
      CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D,
      CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY};
  const bool isDepth = shape == Shape::Depth || shape == Shape::DepthArray;
  const cl_image_format format{cl_channel_order(isDepth ? CL_DEPTH : CL_RGBA), CL_FLOAT};
  if (firstDevice(context).platformVersion() < 120)
    return shape == Shape::Volume ? create(driver().clCreateImage3D, context, CL_MEM_READ_WRITE,
                                           &format, 2, 2, 2, 0, 0, nullptr)
                                  : create(driver().clCreateImage2D, context, CL_MEM_READ_WRITE,
                                           &format, 2, 2, 0, nullptr);

  Owned<cl_mem> buffer;
  if (shape == Shape::LineBuffer)
    buffer.reset(create(driver().clCreateBuffer, context, CL_MEM_READ_WRITE, 256, nullptr));
  const cl_image_desc description{types[indexOf(shape)], 2, 2, 2, 2, 0, 0, 0, 0, {buffer.get()}};
  return create(driver().clCreateImage, context, CL_MEM_READ_WRITE, &format, &description, nullptr);
}

} // namespace

std::string VariantKey::definitions() const {
  std::string text = form.definitions();
  if (!formats.empty()) {
    cl_uint types = 0;
    cl_uint any = 0;
    cl_uint all = ~0U;
    for (const cl_uint format : formats) {
      types |= channelTypeBit(format);
      any |= format;
      all &= format;
    }
    text += "#define CLMEND_CHANNEL_TYPES " + std::to_string(types) +
            "u\n#define CLMEND_ANY_FORMAT " + std::to_string(any) +
            "u\n#define CLMEND_ALL_FORMATS " + std::to_string(all) + "u\n";
  }
  if (constants.empty())
    return text;
  text += "#define CLMEND_KNOWN(argument, field, value) ( \\\n";
  for (const Constant& constant : constants)
    text += "  argument == " + std::to_string(constant.argument) +
            " && field == " + std::to_string(constant.field) + " ? " +
            std::to_string(constant.value) + "u : \\\n";
  return text + "  (value))\n";
}

std::string hostBuildDefinitions(const Recipe& recipe) {
  if (!recipe.form)
    return "";
  VariantKey key{*recipe.form, {}, {}};
  if (!recipe.manifest.hasState)
    key.formats = {PixelFormat::describe({CL_RGBA, CL_FLOAT}).value_or(PixelFormat()).code(false)};
  return key.definitions();
}

Variants::Choice Variants::choose(const Recipe& recipe, cl_program code, const std::string& kernel,
                                  VariantKey key) {
  auto* context = ask<cl_context>(driver().clGetProgramInfo, code, CL_PROGRAM_CONTEXT);
  std::unique_lock lock(mutex_);
  std::string definitions = key.definitions();
  if (recipe.manifest.hasState || key.constants.empty() ||
      (!programs_.contains(definitions) && countByKernel_[kernel] >= settings().variantLimit)) {
    key = {recipe.fullestForm(context), {}, {}};
    if (recipe.manifest.hasState && key.form == recipe.form)
      return {code, key.form};
    if (recipe.manifest.hasState)
      failWith(CL_INVALID_PROGRAM_EXECUTABLE,
               "kernel '" + kernel +
                   "' cannot take an emulated image, because its program has "
                   "writable program-scope variables; build it with --enable lower-images");
    definitions = key.definitions();
  }

  const auto [entry, isNew] = programs_.try_emplace(definitions);
  countByKernel_[kernel] += isNew ? 1 : 0;
  Variant& variant = entry->second;
  lock.unlock();

  const std::scoped_lock building(variant.mutex);
  if (!variant.program) {
    dumpVariant(kernel, definitions);
    try {
      variant.program = recipe.build(context, builtDevices(code), definitions);
    } catch (const Error& error) {
      failWith(CL_INVALID_PROGRAM_EXECUTABLE,
               "cannot build kernel '" + kernel + "' for its images: " + error.what());
    }
  }
  return {variant.program.get(), key.form};
}

cl_mem Variants::placeholder(cl_context context, Shape shape) {
  const std::scoped_lock lock(mutex_);
  Owned<cl_mem>& image = placeholders_[indexOf(shape)];
  if (!image)
    image.reset(createPlaceholder(context, shape));
  return image.get();
}

} // namespace clmend
