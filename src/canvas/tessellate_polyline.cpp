#include "canvas/tessellators.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// A place on a line's edge: the last point that is fully covered, and the first that is not covered at all.
struct EdgePoint {
    Vec2 core{}, outer{};
};

/// Where a segment starts or ends.
struct CrossSection {
    EdgePoint left{}, right{};
};

class Stroker {
public:
    Stroker(const LineStyle& style, Tessellation& out)
        : style_(style), out_(out), half_(std::max(style.thickness / 2, out.fringe)),
          opacity_(style.thickness / 2 / half_) {}

    Overlap stroke(std::span<const Vec2> points) {
        const std::size_t count = points.size();
        const bool is_closed = style_.closed && count > 2;
        const auto join_at = [&](std::size_t i) {
            return join(points[(i + count - 1) % count], points[i], points[(i + 1) % count]);
        };
        const auto direction_after = [&](std::size_t i) {
            return count > 1 ? normalized(points[i + 1] - points[i]) : Vec2{1, 0};
        };

        Joint first;
        if (is_closed) {
            first = join_at(0);
        } else {
            const CrossSection backwards = cap(points.front(), -direction_after(0));
            first = {cap(points.back(), direction_after(count > 1 ? count - 2 : 0)), {backwards.right, backwards.left}};
        }
        CrossSection start = first.outgoing;
        for (std::size_t i = 1; i + (is_closed ? 0 : 1) < count; ++i) {
            const Joint joint = join_at(i);
            add_segment(start, joint.incoming);
            start = joint.outgoing;
        }
        add_segment(start, first.incoming);

        if (has_wedges_) return Overlap::joins;
        return count <= 2 || (is_closed && is_convex(points)) ? Overlap::none : Overlap::crossings;
    }

private:
    struct Joint {
        CrossSection incoming{}, outgoing{};
    };

    /// `side` leads from the middle of the line to its edge.
    EdgePoint edge_at(Vec2 middle, Vec2 side) const {
        const float share = out_.fringe / half_;
        return {middle + side * (1 - share), middle + side * (1 + share)};
    }
    CrossSection section_at(Vec2 middle, Vec2 side) const { return {edge_at(middle, -side), edge_at(middle, side)}; }

    void add_core(const Corners& corners) {
        if (half_ > out_.fringe) out_.quads.push_back({corners});
    }
    void add_fringe(const EdgePoint& from, const EdgePoint& to) {
        if (out_.fringe > 0)
            out_.quads.push_back({{from.core, to.core, to.outer, from.outer}, {opacity_, opacity_, 0, 0}});
    }
    void add_segment(const CrossSection& from, const CrossSection& to) {
        add_core({from.left.core, to.left.core, to.right.core, from.right.core});
        add_fringe(from.left, to.left);
        add_fringe(from.right, to.right);
    }
    void add_slice(Vec2 apex, const EdgePoint& from, const EdgePoint& to) {
        add_core({apex, from.core, to.core, to.core});
        add_fringe(from, to);
    }

    /// Slices from `apex` to an arc about `middle`, which starts at `side`, turns by `angle` and ends at `end`.
    void add_arc(Vec2 apex, Vec2 middle, Vec2 side, float angle, const EdgePoint& end) {
        const float longest = static_cast<float>(circle_stride(half_ / out_.pixel)) * 2 * pi / circle_steps;
        const float steps = std::ceil(std::abs(angle) / longest);
        EdgePoint last = edge_at(middle, side);
        for (int step = 1; static_cast<float>(step) < steps; ++step) {
            const Vec2 turn = fast_from_angle(angle * static_cast<float>(step) / steps);
            const EdgePoint next = edge_at(middle, side * turn.x + right_of(side) * turn.y);
            add_slice(apex, last, next);
            last = next;
        }
        add_slice(apex, last, end);
    }

    /// Adds the end of a line that runs along `ahead`, and tells where its last segment stops.
    CrossSection cap(Vec2 end, Vec2 ahead) {
        const Vec2 side = right_of(ahead) * half_;
        if (style_.cap == LineCap::round) {
            const CrossSection section = section_at(end, side);
            add_arc(section.left.core, end, side, -pi, section.left);
            return section;
        }
        CrossSection section = section_at(style_.cap == LineCap::square ? end + ahead * half_ : end, side);
        for (EdgePoint* point : {&section.left, &section.right}) {
            point->core -= ahead * out_.fringe;
            point->outer += ahead * out_.fringe;
        }
        add_fringe(section.left, section.right);
        return section;
    }

    /// Adds what lies between two segments, and tells where they stop and start.
    Joint join(Vec2 before, Vec2 corner, Vec2 after) {
        const Vec2 in = normalized(corner - before), out = normalized(after - corner);
        const Vec2 in_side = right_of(in) * half_, out_side = right_of(out) * half_;
        const float cosine = dot(in, out);
        // At a slight bend all joins look alike, and the mitre is the cheapest.
        const float slight = 1 + curve_tolerance * out_.pixel / half_;
        const float limit = style_.join == LineJoin::mitre ? std::max(style_.mitre_limit, slight) : slight;
        const bool is_mitred = 1 + cosine > 0 && 1 + cosine >= 2 / (limit * limit);
        const Vec2 mitre = is_mitred ? (in_side + out_side) / (1 + cosine) : Vec2{};
        // Segments that are cut along the mitre do not overlap, but each must be long enough for a cut at both ends.
        const float shortest = std::min(distance(before, corner), distance(corner, after));
        if (is_mitred && std::abs(dot(mitre, in)) * (1 + out_.fringe / half_) <= shortest / 2)
            return {section_at(corner, mitre), section_at(corner, mitre)};

        has_wedges_ = true;
        const Joint joint{section_at(corner, in_side), section_at(corner, out_side)};
        // The corner lies on neither segment's end exactly, once the driver has rounded them. These close the cracks.
        for (const CrossSection& section : {joint.incoming, joint.outgoing})
            add_core({section.left.core, corner, section.right.core, section.right.core});

        const float outwards = cross(in, out) > 0 ? -1 : 1;
        const EdgePoint from = edge_at(corner, in_side * outwards), to = edge_at(corner, out_side * outwards);
        if (is_mitred) {
            const EdgePoint tip = edge_at(corner, mitre * outwards);
            add_slice(corner, from, tip);
            add_slice(corner, tip, to);
        } else if (style_.join == LineJoin::round) {
            add_arc(corner, corner, in_side * outwards, -outwards * std::acos(std::clamp(cosine, -1.0f, 1.0f)), to);
        } else {
            const Vec2 across_fringe = normalized(in - out) * (2 * out_.fringe);
            const EdgePoint start{from.core, from.core + across_fringe}, end{to.core, to.core + across_fringe};
            add_fringe(from, start);
            add_slice(corner, start, end);
            add_fringe(end, to);
        }
        return joint;
    }

    const LineStyle& style_;
    Tessellation& out_;
    float half_;    ///< Of the width.
    float opacity_; ///< Below 1 only if the line is all fringe.
    bool has_wedges_ = false;
};

} // namespace

Overlap tessellate_polyline(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out) {
    return Stroker(shape.line, out).stroke(points);
}

} // namespace reprise::detail
