#pragma once

#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list.hpp"

#include <functional>

namespace reprise::detail {

using Interpolation = std::function<Transform(Entity, const Transform&)>;

/// The engine's side of a canvas: frames, cameras and the draw list. Every `Canvas` is one.
class FrameCanvas : public Canvas {
public:
    /// For a screen of that logical size. `assets` must outlive it.
    FrameCanvas(const Assets& assets, Vec2i size) : Canvas(assets, size) {}

    static FrameCanvas& of(Canvas& canvas) { return static_cast<FrameCanvas&>(canvas); }

    /// Forgets the last frame and starts one in this colour, looking at the world from (0, 0) to `size()`.
    void begin_frame(Color background);
    /// Starts afresh on layer 0 through `camera`, over all that is drawn so far, whatever its layer. `Space::screen` is
    /// ignored unless this is the `last` of its scene's cameras. Within `draw_to`, the target is the screen.
    void look_through(const Camera& camera, bool last = true);
    /// Starts afresh on `layer`, through the same camera.
    void reset(int layer);
    void set_time(double seconds);
    /// What `interpolated` calls; without one it returns its argument.
    void set_interpolation(Interpolation function);
    /// Pixels of the frame to a logical one of the screen; zero if nothing is snapped, and shapes are anti-aliased.
    void set_pixel_scale(float scale);
    /// The same, for where drawing now goes.
    float pixel_scale() const;
    /// Scales what follows about a point of the current space, until the state is reset or restored.
    void set_scale(float scale, Vec2 center);
    /// `text`, rotated and scaled. The scale's signs are ignored, so that it is never mirrored.
    void transformed_text(std::string_view text, const Transform& transform, const TextStyle& style);
    void transformed_text(const RichText& text, const Transform& transform, const TextStyle& style);
    /// For the text that follows, until the frame or `draw_to` ends.
    void set_language(std::string_view tag);
    /// The quads of the frame so far, to adjust.
    std::span<QuadCommand> quads();
    /// What has been drawn since `begin_frame`.
    const DrawList& draw_list() const;

    // For lights

    /// Says how the quads from that one on take light.
    void mark_surface(std::size_t first_quad, const NormalMap* normal_map, bool unlit);
    std::unique_ptr<LightList>& lights();
    /// Has that entry of `lights` drawn over all else on `layer`, even if the camera does not show that layer.
    void add_lighting(std::uint32_t index, int layer);
    /// Whether game-wide entities are drawn through the current camera.
    void set_shows_game_wide(bool shows);
    bool shows_game_wide() const;
    /// Of the render target that is being drawn to; none for the screen.
    std::optional<std::uint32_t> target_slot() const;

private:
    float pixel_scale_ = 1;
};

} // namespace reprise::detail
