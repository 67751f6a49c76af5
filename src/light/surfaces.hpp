#pragma once

#include "light/frame_lights.hpp"
#include "light/quad_stream.hpp"

#include <optional>
#include <vector>

namespace reprise::detail {

/// How each pixel of a view takes light: red and green are its normal, and blue is how far it is unlit. All are
/// premultiplied by alpha, and where that is zero the surface is flat and lit.
struct Surfaces {
    const gl::Texture* texture = nullptr; ///< Null if all is flat and lit.
    bool has_normals = false, has_unlit = false;
    int downscale = 1; ///< It is 1 if anything is unlit, since that would get a halo.
};

/// Draws the `Surfaces` of a view.
class SurfaceRenderer {
public:
    explicit SurfaceRenderer(QuadStream& stream) : stream_(stream) {}

    /// `area` is the view, in pixels of its target.
    Surfaces draw(const FrameLights& frame, const LitView& view, const LitPass& pass, Rect area, int downscale);

    const std::optional<gl::RenderTexture>& buffer() const { return buffer_; }

private:
    class Job;

    QuadStream& stream_;
    std::optional<gl::RenderTexture> buffer_;
    std::vector<LightQuad> quads_;
};

/// The pixels that hold `area` at that downscale.
Vec2i downscaled(Rect area, int downscale);

} // namespace reprise::detail
