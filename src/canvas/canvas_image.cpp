// Every sprite and particle comes through here, so this works on two corners at a time and stores them in place.
#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/fast_trig.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace reprise {
namespace {

/// Two points, in one register.
using PointPair = float REPRISE_VECTOR(16);

PointPair twice(const Vec2& point) {
    using Halves = double REPRISE_VECTOR(16);
    const auto both = std::bit_cast<double>(point);
    return std::bit_cast<PointPair>(Halves{both, both});
}

/// Whether each of the four numbers of `a` is above that of `b`.
bool all_above(PointPair a, PointPair b) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(a > b);
    return (halves[0] & halves[1]) == ~std::uint64_t{0};
}

/// Moves an origin onto a whole screen pixel. Otherwise a sprite of odd size would round one way and the camera that
/// follows it another, and it would tremble.
Vec2 on_whole_pixel(Vec2 origin, float zoom) {
    if (zoom != std::floor(zoom)) return origin;
    return Vec2{std::ceil(origin.x * zoom - 0.5f), std::ceil(origin.y * zoom - 0.5f)} / zoom;
}

/// A quad's corners in their order: two at the top, and two at the bottom.
struct CornerPairs {
    PointPair top, bottom;
};

/// `edges` is the left, top, right and bottom.
CornerPairs upright_corners(PointPair edges) {
    return {REPRISE_SHUFFLE(edges, edges, 0, 1, 2, 1), REPRISE_SHUFFLE(edges, edges, 2, 3, 0, 3)};
}

/// The same, rotated about the origin and then moved to `position`.
CornerPairs rotated_corners(PointPair edges, float radians, PointPair position) {
    const detail::TableAngle angle(radians);
    const PointPair base = twice(angle.base()), side = twice(angle.side());
    const PointPair across = base * angle.keep + side * angle.rest, down = side * angle.keep - base * angle.rest;
    const PointPair row = position + across * REPRISE_SHUFFLE(edges, edges, 0, 0, 2, 2);
    return {row + down * edges[1], REPRISE_SHUFFLE(row, row, 2, 3, 0, 1) + down * edges[3]};
}

void fill(detail::QuadCommand& quad, CornerPairs corners, PointPair source, Color tint, Color flash) {
    std::memcpy(static_cast<void*>(quad.corners.data()), &corners.top, sizeof corners.top);
    std::memcpy(static_cast<void*>(quad.corners.data() + 2), &corners.bottom, sizeof corners.bottom);
    quad.source = std::bit_cast<Rect>(source);
    quad.tint = tint;
    quad.flash = flash;
}

// The slow paths are tail calls, so that the fast path has no registers to save.

REPRISE_NOINLINE void add_checked(detail::DrawListBuilder& builder, PointPair top, PointPair bottom, PointPair source,
                                  const ImageStyle& style, std::uint32_t slot) {
    detail::QuadCommand quad;
    fill(quad, {top, bottom}, source, style.tint, style.flash);
    builder.add(quad, slot);
}

REPRISE_NOINLINE REPRISE_FLATTEN void add_in_new_run(detail::DrawListBuilder& builder, PointPair top, PointPair bottom,
                                                     PointPair source, const ImageStyle& style, std::uint32_t slot) {
    fill(builder.add_unchecked(slot), {top, bottom}, source, style.tint, style.flash);
}

REPRISE_NOINLINE void prepare_and_add(Canvas& canvas, Image image, Vec2 position, const ImageStyle& given) {
    canvas.size_of(image); // This makes its slot a recent one.
    ImageStyle style = given;
    if (!std::isfinite(style.rotation)) return;
    if (std::abs(style.rotation) >= detail::TableAngle::limit) style.rotation = std::remainder(style.rotation, 2 * pi);
    canvas.image(image, position, style);
}

} // namespace

REPRISE_FLATTEN void Canvas::image(Image image, Vec2 position, const ImageStyle& style) {
    detail::DrawListBuilder& builder = *builder_;
    const detail::CachedSlot* known = builder.cached_slot(image);
    const float abs_rotation = std::abs(style.rotation);
    if (!known || !(abs_rotation < detail::TableAngle::limit)) [[unlikely]]
        return prepare_and_add(*this, image, position, style);

    const bool is_whole = style.source.empty();
    const auto source = std::bit_cast<PointPair>(is_whole ? known->whole : style.source);
    // Without their signs, so that -0 is no size either.
    const bool has_size = (std::bit_cast<std::uint64_t>(style.size) & 0x7fffffff7fffffff) != 0;
    const PointPair size =
        (has_size ? twice(style.size) : REPRISE_SHUFFLE(source, source, 2, 3, 2, 3)) * twice(style.scale);
    const PointPair origin = size * twice(style.origin), at = twice(position);

    const bool is_rotated = abs_rotation > 0;
    const PointPair first = is_rotated ? -origin : at - twice(on_whole_pixel({origin[0], origin[1]}, builder.zoom));
    PointPair edges = first + size * PointPair{0, 0, 1, 1};
    if (style.flip_x) edges = REPRISE_SHUFFLE(edges, edges, 2, 1, 0, 3);
    if (style.flip_y) edges = REPRISE_SHUFFLE(edges, edges, 0, 3, 2, 1);
    const CornerPairs corners = is_rotated ? rotated_corners(edges, style.rotation, at) : upright_corners(edges);

    // Culling by the position rather than the corners takes them off the critical path. Zero times the
    // edges is NaN unless they are finite.
    const bool in_view =
        all_above(at * PointPair{1, 1, -1, -1} + edges * 0.0f, std::bit_cast<PointPair>(builder.cull_edges));
    if (!in_view || (!is_whole && !detail::lies_within(style.source, known->whole.size())))
        return add_checked(builder, corners.top, corners.bottom, source, style, known->slot);

    const Color tint = style.tint, flash = style.flash;
    const std::uint32_t slot = known->slot;
    if (!builder.is_ready_for(slot)) return add_in_new_run(builder, corners.top, corners.bottom, source, style, slot);
    fill(builder.add_unchecked(slot), corners, source, tint, flash);
}

} // namespace reprise
