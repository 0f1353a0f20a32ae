// Launches the kernels of blend.cl and width.cl, and judges them by the host reference.
#pragma once

#include "support/fixture.hpp"

namespace host {

struct Launches : Fixture {
  /// `blend`, on images whose channel orders are these. Each has its own size and channel type.
  void expectBlends(cl_program program, cl_channel_order first, cl_channel_order solid,
                    cl_channel_order second, cl_channel_order target) const;
  /// `blend`, with every addressing mode and filter.
  void expectEverySampler(cl_program program) const;
  /// `peek`, on every listed format.
  void expectEveryFormat(cl_program program) const;
  void expectWidth(cl_program program, cl_image_format format) const;

  bool isEmulated(cl_image_format format, cl_mem_object_type type) const;
};

} // namespace host
