#include "canvas/tessellators.hpp"

#include <algorithm>
#include <numeric>

namespace reprise::detail {
namespace {

/// Twice the area; positive if the points run clockwise on the screen.
float winding_of(std::span<const Vec2> points) {
    float sum = 0;
    for (std::size_t i = 2; i < points.size(); ++i) sum += cross(points[i - 1] - points[0], points[i] - points[0]);
    return sum;
}

/// Whether the corner at `b` of a clockwise outline can be cut off.
bool is_ear(std::span<const Vec2> points, std::span<const std::uint32_t> outline, Vec2 a, Vec2 b, Vec2 c) {
    if (cross(b - a, c - b) < 0) return false;
    return std::none_of(outline.begin(), outline.end(), [&](std::uint32_t index) {
        const Vec2 p = points[index];
        return p != a && p != b && p != c && cross(b - a, p - a) > 0 && cross(c - b, p - b) > 0 &&
               cross(a - c, p - c) >= 0;
    });
}

/// Cuts the polygon into triangles, whose corners are taken from `out.points`.
void clip_ears(std::span<const Vec2> points, float winding, float opacity, Tessellation& out) {
    std::vector<std::uint32_t>& outline = out.indices;
    outline.resize(points.size());
    std::iota(outline.begin(), outline.end(), 0u);
    if (winding < 0) std::reverse(outline.begin(), outline.end());

    // An outline that crosses itself may run out of ears; what is left of it is then not filled.
    std::size_t corner = 0;
    for (std::size_t misses = 0; outline.size() >= 3 && misses < outline.size();) {
        const std::size_t count = outline.size();
        corner %= count;
        const auto a = outline[(corner + count - 1) % count], b = outline[corner], c = outline[(corner + 1) % count];
        if (is_ear(points, outline, points[a], points[b], points[c])) {
            out.quads.push_back(
                {{out.points[a], out.points[b], out.points[c], out.points[c]}, {opacity, opacity, opacity, opacity}});
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(corner));
            misses = 0;
        } else {
            ++misses;
        }
        ++corner;
    }
}

} // namespace

bool is_convex(std::span<const Vec2> points) {
    const float winding = winding_of(points);
    int reversals = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 corner = points[(i + 1) % points.size()];
        const Vec2 in = corner - points[i], out = points[(i + 2) % points.size()] - corner;
        if (!(cross(in, out) * winding >= 0)) return false;
        reversals += (in.x > 0) != (out.x > 0);
    }
    return winding != 0 && reversals <= 2;
}

Overlap tessellate_polygon(const ShapeCommand& /*shape*/, std::span<const Vec2> points, Tessellation& out) {
    const float winding = winding_of(points);
    out.points.assign(points.begin(), points.end());
    if (out.fringe == 0) {
        clip_ears(points, winding, 1, out);
        return Overlap::none;
    }

    const std::size_t count = points.size();
    float perimeter = 0;
    for (std::size_t i = 0; i < count; ++i) perimeter += distance(points[i], points[(i + 1) % count]);
    // Twice the area over the perimeter is the width of a sliver.
    const float opacity = std::min(std::abs(winding) / perimeter / out.pixel, 1.0f);
    const float inset = out.fringe * opacity, outset = out.pixel - inset;

    // The mitre of a spike would reach far beyond it.
    constexpr float longest_mitre = 6, least_divisor = 2 / (longest_mitre * longest_mitre);
    bool is_tangled = false;
    const auto inwards_at = [&](std::size_t i) {
        const Vec2 in = normalized(points[i] - points[(i + count - 1) % count]);
        const Vec2 on = normalized(points[(i + 1) % count] - points[i]);
        const Vec2 sum = right_of(in + on) * (winding < 0 ? -1.0f : 1.0f);
        if (1 + dot(in, on) >= least_divisor) return sum / (1 + dot(in, on));
        is_tangled = true;
        return normalized(sum) * longest_mitre;
    };
    Vec2 from_way = inwards_at(0);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 from = points[i], to = points[(i + 1) % count], to_way = inwards_at((i + 1) % count);
        const Corners strip{from + from_way * inset, to + to_way * inset, to - to_way * outset,
                            from - from_way * outset};
        is_tangled |= dot(strip[1] - strip[0], to - from) < 0 || dot(strip[2] - strip[3], to - from) < 0;
        out.quads.push_back({strip, {opacity, opacity, 0, 0}});
        out.points[i] = strip[0];
        from_way = to_way;
    }
    clip_ears(points, winding, opacity, out);
    if (is_tangled) return Overlap::joins;
    return is_convex(points) ? Overlap::none : Overlap::crossings;
}

} // namespace reprise::detail
