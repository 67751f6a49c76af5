#pragma once

#include <reprise/render/stats.hpp>

#include "canvas/internal.hpp"
#include "render/atlas.hpp"
#include "render/programs.hpp"

#include <functional>
#include <span>
#include <vector>

namespace reprise::detail {

/// A target, and the part of a logical screen that it holds.
struct DrawTarget {
    gl::RenderTexture* target = nullptr;
    float scale = 1; ///< Its pixels to a logical one.
    Vec2 corner{};   ///< Where its top left lies, in such pixels.

    /// The whole pixels of the target that an area of the screen covers.
    Rect pixels_of(Rect area) const;
};

/// Which pixels of a quad a batch marks with its stencil value.
enum class StencilWrite : std::uint8_t {
    none,
    all,
    solid, ///< Those where its texture is opaque. The rest are not drawn.
};

/// How a batch is drawn.
struct BatchStyle {
    const DrawState* state = nullptr;
    bool sharp = true;     ///< On whole pixels, and not filtered.
    bool replaces = false; ///< What lies beneath, instead of blending with it.
    int stencil = 0;       ///< Unless zero, only pixels with a lower stencil value are drawn.
    StencilWrite stencil_write = StencilWrite::none;
    /// Reads them where an image is drawn smaller. Glyphs have none, and a texture with a filter of its own needs no
    /// flag.
    bool mipmaps = false;
    bool soft_edges = false; ///< Anti-aliases rotated quads, unless they are joined.

    friend bool operator==(const BatchStyle&, const BatchStyle&) = default;
};

/// A texture whose alpha multiplies what is drawn. It matches the destination pixel for pixel.
struct BatchMask {
    const gl::Texture* texture = nullptr;
    bool is_inverted = false;

    friend bool operator==(const BatchMask&, const BatchMask&) = default;
};

/// Gathers quads, and draws them with one call for as long as their style and texture stay the same.
class Batcher {
public:
    /// Finds one of an effect's `images`. It has no regions if it is unknown.
    using FindImage = std::function<std::span<const TextureRegion>(Image)>;

    Batcher(const gl::Api& gl, const Assets& assets, FindImage find_image);

    /// Forgets what a frame that threw left behind, and sets up OpenGL's state.
    void begin_frame();
    /// Sets up OpenGL's state again, after other code has drawn.
    void bind();
    /// Leaves OpenGL's state as others expect to find it.
    void end_frame();

    /// Call `flush` first.
    void set_destination(const DrawTarget& destination) { destination_ = destination; }
    /// While this is set, all is drawn with `Blend::erase`. Call `flush` first.
    void set_erasing(bool erasing) { erasing_ = erasing; }
    void set_mask(BatchMask mask) {
        if (mask == mask_) return;
        flush();
        mask_ = mask;
    }
    void set_style(const BatchStyle& style) {
        if (style == style_) return;
        flush();
        style_ = style;
    }

    /// Adds a quad whose image is made of `regions`.
    void add(const QuadCommand& quad, std::span<const TextureRegion> regions);
    /// Adds the quads of runs, whose slots are made of `regions`.
    void add(std::span<const DrawRun> runs, const QuadCommand* quads,
             std::span<const std::span<const TextureRegion>> regions);
    void flush();

    /// Sets up all of OpenGL's state for a draw call but its vertices. Null if the call would draw nothing.
    const Program* prepare(const gl::Texture& texture, ProgramVariant variant);
    bool can_use_mipmaps(const gl::Texture& texture) const {
        return is_linear(texture) && (style_.mipmaps || texture.own_filter);
    }

    const DrawTarget& destination() const { return destination_; }
    bool is_erasing() const { return erasing_; }
    /// What was drawn since `begin_frame`.
    RenderStats& stats() { return stats_; }

private:
    /// Small enough to stay in the processor's cache until the driver has copied it.
    static constexpr std::size_t capacity = 2048;

    static void place(const QuadCommand& quad, const TextureRegion& region, QuadCommand& instance) {
        const Vec2 corner = quad.source.position() + region.shift;
        instance = quad;
        instance.source.x = corner.x;
        instance.source.y = corner.y;
    }
    /// Draws quads whose sources lie `shift` away in the texture.
    void draw(std::span<const QuadCommand> quads, Vec2 shift);
    void draw_call(std::span<const QuadCommand> quads, Vec2 shift, bool mipmaps);
    void set_uniforms(const Program& program, const gl::Texture& texture);
    void bind_effect_images(const Program& program);
    bool is_linear(const gl::Texture& texture) const {
        return texture.own_filter ? texture.own_filter == TextureFilter::linear : !style_.sharp;
    }

    const gl::Api& gl_;
    const Assets& assets_;
    FindImage find_image_;
    ProgramCache programs_;
    gl::Object layout_{gl_.gen_vertex_arrays, gl_.delete_vertex_arrays};
    gl::Object buffer_{gl_.gen_buffers, gl_.delete_buffers};

    DrawTarget destination_;
    BatchStyle style_;
    BatchMask mask_;
    bool erasing_ = false;
    const gl::Texture* texture_ = nullptr;
    /// Their sources are in the texture.
    std::vector<QuadCommand> instances_{capacity};
    std::size_t count_ = 0;
    RenderStats stats_;
};

} // namespace reprise::detail
