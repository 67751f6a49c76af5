#pragma once

#include "core/internal.hpp"

namespace reprise::detail {

/// Makes the WebGL 2 context of the page's canvas current. The context stays, so that the canvas keeps its last frame.
class GlWindow : NonCopyable {
public:
    /// Throws an `Error` if there is no WebGL 2.
    GlWindow();
};

} // namespace reprise::detail
