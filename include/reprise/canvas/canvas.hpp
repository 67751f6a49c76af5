#pragma once

#include <reprise/canvas/mesh.hpp>
#include <reprise/components/paint.hpp>
#include <reprise/components/text.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/function_ref.hpp>
#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace reprise {

class Assets;
struct Camera;
namespace detail {
class FrameCanvas;
class DrawListBuilder;
} // namespace detail

/// What the coordinates given to a `Canvas` mean.
enum class Space : std::uint8_t {
    world,    ///< The world, as the current camera sees it.
    viewport, ///< Pixels from the top left of that camera's viewport: one player's part of a split screen.
    screen,   ///< Pixels from the top left of the screen. Drawn once, however many cameras the scene has.
};

/// How `Canvas::image` places an image.
struct ImageStyle {
    Rect source{};           ///< The part of the image; all of it if empty.
    Vec2 size{};             ///< Before `scale`; zero is the size of that part.
    Vec2 origin{0.5f, 0.5f}; ///< The pivot for position and rotation; {0, 0} is the top left.
    float rotation = 0;
    Vec2 scale{1, 1};
    Color tint{};        ///< Multiplies every pixel.
    Color flash{.a = 0}; ///< Paints over every pixel, as strongly as its alpha says.
    bool flip_x = false; ///< Mirrors the image within its rectangle.
    bool flip_y = false;
};

/// Part of an image, stretched between any four points.
struct Quad {
    Image image{}; ///< Plain white, if empty.
    Rect source{}; ///< The part of the image; all of it if empty. No pixel from outside it is ever shown.
    /// Where the source's top left, top right, bottom right and bottom left go.
    std::array<Vec2, 4> corners{};
    Color tint{};
    bool repeat = false; ///< The image repeats without end, so `source` may reach beyond it.
};

/// An image that stretches to any size while its corners keep theirs.
struct NineSlice {
    Image image{};
    Rect source{};                                  ///< The part of the image; all of it if empty.
    float left = 0, top = 0, right = 0, bottom = 0; ///< The widths of its borders.
};

/// How two segments of a polyline meet.
enum class LineJoin : std::uint8_t {
    mitre, ///< In a point, unless that passes `LineStyle::mitre_limit`.
    bevel, ///< With the point cut off.
    round,
};

/// How a polyline ends.
enum class LineCap : std::uint8_t {
    butt,   ///< Flat, at its last point.
    square, ///< Flat, half its thickness beyond that.
    round,
};

/// How `Canvas::polyline` draws.
struct LineStyle {
    float thickness = 1;
    LineJoin join = LineJoin::mitre;
    LineCap cap = LineCap::butt;
    bool closed = false;   ///< Joins the last point to the first.
    float mitre_limit = 4; ///< A mitre that is longer than so many times the thickness is bevelled.
};

/// Where a mask lets drawing through. Partly transparent pixels let part of it through.
enum class MaskMode : std::uint8_t {
    inside,  ///< Where the mask is opaque.
    outside, ///< Where the mask is transparent: an inverted mask.
};

/// An image to draw into. It keeps its pixels from frame to frame, until the game is loaded or rewound, or a browser
/// loses the graphics context.
struct RenderTarget {
    std::string_view name{}; ///< Identifies the target.
    Vec2i size{};            ///< The screen's size, if zero.

    /// Its pixels, which `Canvas::image` can show once it has been drawn to.
    constexpr Image image() const { return {AssetId{~static_cast<std::uint64_t>(asset_id(name))}}; }
};

/// Immediate-mode drawing, for draw callbacks. Within a layer, later calls draw on top of earlier ones. Anything out of
/// view is culled. It allocates only when a frame is larger than all before it.
class Canvas {
public:
    /// Saves the state that the `set_` functions, `clip` and `mask` change, and restores it in its destructor.
    class [[nodiscard]] Scope {
    public:
        /// Saves the canvas's current state.
        explicit Scope(Canvas& canvas);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Canvas& canvas_;
    };

    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    // Images and text

    /// Draws an image with its origin, by default its middle, at `position`.
    void image(Image image, Vec2 position, const ImageStyle& style = {});
    /// Draws part of an image between four points.
    void quad(const Quad& quad);
    /// Draws textured triangles. Throws an `Error` if an index names no vertex, or if the last triangle is incomplete.
    void mesh(const Mesh& mesh);
    /// Fills `area`. The borders shrink if it is too small for them.
    void nine_slice(const NineSlice& panel, Rect area, Color tint = {});
    /// Draws UTF-8 text; `measure_text` tells its size.
    void text(std::string_view text, Vec2 position, const TextStyle& style = {});
    /// Draws text with markup, in `language()`.
    void text(const RichText& text, Vec2 position, const TextStyle& style = {});

    // Shapes. Under `Scaling::smooth` their edges are anti-aliased.

    /// Draws a filled rectangle. An upright one has hard edges, so that neighbours meet without a seam.
    void rect(Rect area, Color color);
    /// Draws a rectangle's border, inside `area`.
    void rect_outline(Rect area, Color color, float thickness = 1);
    /// Draws a filled rectangle with round corners. `radius` is at most half of its shorter side.
    void rounded_rect(Rect area, float radius, Color color);
    /// Draws such a rectangle's border, inside `area`.
    void rounded_rect_outline(Rect area, float radius, Color color, float thickness = 1);
    /// Draws a filled circle.
    void circle(Vec2 center, float radius, Color color);
    /// Draws a circle's border, inside `radius`.
    void circle_outline(Vec2 center, float radius, Color color, float thickness = 1);
    /// Draws a filled ellipse. `radii` are half its width and half its height.
    void ellipse(Vec2 center, Vec2 radii, Color color);
    /// Draws an ellipse's border, inside `radii`.
    void ellipse_outline(Vec2 center, Vec2 radii, Color color, float thickness = 1);
    /// Draws a line that is cut off square at both points.
    void line(Vec2 from, Vec2 to, Color color, float thickness = 1);
    /// Draws a line through the points, with joins and caps. No pixel is drawn twice, even where it crosses itself.
    void polyline(std::span<const Vec2> points, Color color, const LineStyle& style = {});
    /// Draws a filled polygon, convex or concave, whose edges do not cross.
    void polygon(std::span<const Vec2> points, Color color);
    /// Draws a polygon's outline, with mitred corners; very sharp ones are bevelled. No pixel is drawn twice.
    void polygon_outline(std::span<const Vec2> points, Color color, float thickness = 1);

    // Drawing state. Each draw callback starts in world space, on `overlay_layer`.

    /// Sets the coordinate space.
    void set_space(Space space);
    /// Sets the z-order: a higher layer is in front of a lower one, whenever it is drawn.
    void set_layer(int layer);
    /// Y-sorts later calls within their layer as if they stood at `y`, in front of unsorted ones; `{}` turns that off.
    void set_sort_y(std::optional<float> y);
    /// Sets the blend mode.
    void set_blend(Blend blend);
    /// Sets the shader; `{}` is none.
    void set_effect(const Effect& effect);
    /// Clips later calls to `area`, in the current space, and to any earlier clip.
    void clip(Rect area);
    /// Masks later calls by the alpha of what `draw` draws, and by any earlier mask. `draw` itself is not shown. It
    /// starts in the current space, with alpha blending and no effect.
    void mask(FunctionRef<void()> draw, MaskMode mode = MaskMode::inside);
    /// The same for all that the current scene and camera have on the layers from `first` to `last`, whenever it is
    /// drawn: sprites, tiles, text and the calls of any draw callback.
    void mask_layers(int first, int last, FunctionRef<void()> draw, MaskMode mode = MaskMode::inside);

    // Post-processing and render targets

    /// Runs a shader over all that lies beneath the current layer, within the viewport or, in its space, the screen.
    void filter(const Effect& effect);
    /// Sends what `draw` draws into `target`, first filled with `clear` if that is given. `draw` starts on layer 0,
    /// with the target as its screen; in `Space::world` the current camera's view is stretched over the target.
    void draw_to(const RenderTarget& target, std::optional<Color> clear, FunctionRef<void()> draw);

    // The view

    /// The logical size of the screen, or of the target that is being drawn to.
    Vec2i size() const;
    /// The visible area, as an axis-aligned rectangle in the current space.
    Rect visible() const;
    /// Whether anything drawn in `area` of the current space and layer could be seen.
    bool shows(Rect area) const;
    /// The current camera, interpolated for this frame.
    const Camera& camera() const;
    /// The size of an image or render target. Throws an `Error` if it does not exist.
    Vec2i size_of(Image image);
    /// The assets of the world that is being drawn.
    const Assets& assets() const;
    /// Seconds on the clock of the scene that is being drawn, between its ticks too.
    double time() const;
    /// The language of the game that is being drawn, as `language(world)` gives it.
    std::string_view language() const;
    /// An entity's `transform`, interpolated for this frame and pixel-snapped like its sprite. Draw here to stay
    /// attached to a moving sprite.
    Transform interpolated(Entity entity, const Transform& transform) const;

private:
    friend class detail::FrameCanvas;
    Canvas(const Assets& assets, Vec2i size);
    ~Canvas();

    std::unique_ptr<detail::DrawListBuilder> builder_;
};

} // namespace reprise
