#pragma once

// What `canvas` and `text` need beyond the public headers.
#include "components/rich_text_parts.hpp"
#include "core/internal.hpp"

#include <reprise/components/camera.hpp>

namespace reprise::detail {

/// From the world to the screen, as `camera` sees it. Throws an `Error` if its zoom is not above zero.
Affine view_of(const Camera& camera, Vec2 screen);

} // namespace reprise::detail
