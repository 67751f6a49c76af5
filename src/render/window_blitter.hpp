#pragma once

#include "render/gl.hpp"

namespace reprise::detail {

/// Puts a finished frame in the window. It draws a quad, since a blit into the window fails when the driver's settings
/// force anti-aliasing on it.
class WindowBlitter {
public:
    WindowBlitter();

    /// Fills the window's framebuffer, of size `drawable`, with `frame` at `corner` and of size `shown`, and with black
    /// around it. Leaves that framebuffer bound.
    void blit(const gl::Texture& frame, Vec2i drawable, Vec2i corner, Vec2i shown) const;

private:
    gl::Object<gl::ObjectType::program> program_;
    gl::Object<gl::ObjectType::vertex_array> no_attributes_;
};

} // namespace reprise::detail
