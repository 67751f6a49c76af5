#pragma once

#include "world/image.hpp"

namespace reprise::detail {

/// Throws an `Error` unless the counts, indices and times of an image from a file hold together, as `restore` needs.
void check_image(const StateImage& image);

} // namespace reprise::detail
