// The settings of a segmentation, shared by the device and the reference.
#pragma once

namespace levelset {

struct Parameters {
  int iterations = 60;
  float seedFraction = 0.12f; ///< The starting ball's radius over the volume's size.
  float target = 0.7f;        ///< The intensity at which the front grows fastest.
  float tolerance = 0.22f;    ///< The front shrinks at intensities further from the target.
  float smoothing = 0.2f;     ///< The weight of curvature.
  float timeStep = 0.4f;      ///< Small enough that the explicit scheme is stable.
  float band = 3.0f;          ///< Levels are limited to this distance from the front.
};

} // namespace levelset
