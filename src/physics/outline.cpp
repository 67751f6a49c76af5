#include "physics/outline.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::physics {
namespace {

/// Twice the signed area of a triangle. Doubles hold the products of floats exactly, so its sign can be trusted.
double turn_of(Vec2 a, Vec2 b, Vec2 c) {
    const double x = a.x, y = a.y;
    return (b.x - x) * (c.y - y) - (b.y - y) * (c.x - x);
}

double area_of(const Outline& outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) twice += turn_of(outline[0], outline[i - 1], outline[i]);
    return twice / 2;
}

/// Drops each corner that lies within `tolerance` of the line through its neighbours.
void straighten(Outline& outline, float tolerance) {
    std::size_t at = 0;
    for (std::size_t kept_in_a_row = 0; outline.size() >= 3 && kept_in_a_row < outline.size();) {
        const std::size_t count = outline.size();
        at %= count;
        const Vec2 before = outline[(at + count - 1) % count], after = outline[(at + 1) % count];
        if (std::abs(turn_of(before, outline[at], after)) <= tolerance * distance(before, after)) {
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(at));
            kept_in_a_row = 0;
        } else {
            ++at;
            ++kept_in_a_row;
        }
    }
}

bool sides_meet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto spans_meet = [](float p, float q, float r, float s) {
        return std::max(p, q) >= std::min(r, s) && std::max(r, s) >= std::min(p, q);
    };
    return spans_meet(a.x, b.x, c.x, d.x) && spans_meet(a.y, b.y, c.y, d.y) &&
           turn_of(a, b, c) * turn_of(a, b, d) <= 0 && turn_of(c, d, a) * turn_of(c, d, b) <= 0;
}

void check_sides_apart(const Outline& outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < (i == 0 ? count - 1 : count); ++j) {
            if (!sides_meet(outline[i], outline[i + 1], outline[j], outline[(j + 1) % count])) continue;
            fail("a Polygon's sides must not cross or touch, but the side from ({:g}, {:g}) meets the side from "
                 "({:g}, {:g})",
                 outline[i].x, outline[i].y, outline[j].x, outline[j].y);
        }
    }
}

/// Cuts off one corner after another, and grows each cut-off triangle by its neighbours while it stays convex.
class EarClipper {
public:
    EarClipper(const Outline& outline, std::size_t max_corners) : max_corners_(max_corners) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            corners_.push_back({.point = outline[i], .piece = {outline[i], outline[(i + 1) % outline.size()]}});
        }
        for (std::size_t i = 0; i < corners_.size(); ++i) corners_[i].cut = cut_at(i);
    }

    std::vector<Outline> split() && {
        while (corners_.size() > 2) {
            // The shortest cut leaves the fewest slivers.
            const auto ear = std::min_element(corners_.begin(), corners_.end(),
                                              [](const Corner& a, const Corner& b) { return a.cut < b.cut; });
            if (ear->cut == no_cut)
                fail("a Polygon near ({:g}, {:g}) is too thin to split", ear->point.x, ear->point.y);
            clip(static_cast<std::size_t>(ear - corners_.begin()));
        }
        Outline whole = joined(corners_[0].piece, corners_[1].piece);
        whole.pop_back();
        if (fits(whole)) {
            keep(whole);
        } else {
            for (const Corner& corner : corners_) keep(corner.piece);
        }
        return std::move(pieces_);
    }

private:
    static constexpr float no_cut = std::numeric_limits<float>::infinity();

    struct Corner {
        Vec2 point;
        Outline piece; ///< what has been cut off between this corner and the next, both included
        float cut = 0; ///< the length of the cut that takes this corner off
    };

    static Outline joined(Outline first, const Outline& second) {
        first.insert(first.end(), second.begin() + 1, second.end());
        return first;
    }

    std::size_t before(std::size_t at) const { return (at + corners_.size() - 1) % corners_.size(); }
    std::size_t after(std::size_t at) const { return (at + 1) % corners_.size(); }

    float cut_at(std::size_t at) const {
        const Vec2 a = corners_[before(at)].point, b = corners_[at].point, c = corners_[after(at)].point;
        if (turn_of(a, b, c) <= 0) return no_cut;
        for (std::size_t i = after(after(at)); i != before(at); i = after(i)) {
            const Vec2 p = corners_[i].point;
            if (turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 && turn_of(c, a, p) >= 0) return no_cut;
        }
        return distance(a, c);
    }

    bool fits(const Outline& piece) const {
        const std::size_t count = piece.size();
        for (std::size_t i = 0; i < count; ++i) {
            if (turn_of(piece[i], piece[(i + 1) % count], piece[(i + 2) % count]) < 0) return false;
        }
        return count <= max_corners_;
    }

    void keep(const Outline& piece) {
        if (piece.size() >= 3) pieces_.push_back(piece);
    }

    void clip(std::size_t at) {
        Outline& left = corners_[before(at)].piece;
        Outline& right = corners_[at].piece;
        const auto close_off = [&](Outline& piece) {
            keep(piece);
            piece = {piece.front(), piece.back()};
        };
        if (!fits(joined(left, {right.front(), right.back()}))) close_off(left);
        if (!fits(joined(left, right))) close_off(right);
        left = joined(left, right);
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(at));
        if (corners_.size() < 3) return;
        const std::size_t next = at % corners_.size();
        for (const std::size_t changed : {before(next), next}) corners_[changed].cut = cut_at(changed);
    }

    std::size_t max_corners_;
    std::vector<Corner> corners_;
    std::vector<Outline> pieces_;
};

} // namespace

Outline without_repeats(std::span<const Vec2> points, float gap, bool closed) {
    Outline kept;
    for (const Vec2 point : points) {
        if (kept.empty() || distance(kept.back(), point) >= gap) kept.push_back(point);
    }
    while (closed && kept.size() > 1 && distance(kept.back(), kept.front()) < gap) kept.pop_back();
    return kept;
}

std::vector<Outline> split_polygon(std::span<const Vec2> points, float gap, std::size_t max_corners) {
    const float straight = gap / 100;
    Outline outline = without_repeats(points, gap, true);
    straighten(outline, straight);
    check_sides_apart(outline);
    const double area = area_of(outline);
    if (std::abs(area) < gap * gap) {
        fail("a Polygon of {} points encloses nothing; it needs 3 that are not in line, {:g} pixels apart or more",
             points.size(), gap);
    }
    if (area < 0) std::reverse(outline.begin(), outline.end());
    std::vector<Outline> pieces = EarClipper{outline, max_corners}.split();
    for (Outline& piece : pieces) straighten(piece, straight);
    std::erase_if(pieces, [](const Outline& piece) { return piece.size() < 3; });
    return pieces;
}

} // namespace reprise::physics
