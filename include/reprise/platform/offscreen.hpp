#pragma once

#include <reprise/core/math.hpp>

#include <memory>

namespace reprise {

namespace detail {
class GlWindow;
} // namespace detail

/// An OpenGL 3.3 context that needs no display, for screenshots and tests. It is current from when it is made.
class OffscreenContext {
public:
    /// `size` is that of its default framebuffer. Throws an `Error` if there is no OpenGL.
    explicit OffscreenContext(Vec2i size = {16, 16});
    ~OffscreenContext();

private:
    std::unique_ptr<detail::GlWindow> window_;
};

} // namespace reprise
