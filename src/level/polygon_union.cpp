#include "level/polygon_union.hpp"

#include "core/internal.hpp"
#include "level/queries.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// Corners lie on a grid this fine, so that the ends of sides can be compared exactly.
constexpr float corner_step = 1.f / 16;

struct ExactPoint {
    double x, y;
};

Vec2 quantized(ExactPoint point) {
    // Sides often cross just halfway between two steps, and both must round that point the same way.
    constexpr double nearly_half = 0.50012345;
    const auto round = [](double place) {
        return static_cast<float>(std::floor(place / corner_step + nearly_half) * corner_step);
    };
    return {round(point.x), round(point.y)};
}

bool comes_before(Vec2 a, Vec2 b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

double exact_cross(Vec2 a, Vec2 b) { return double{a.x} * b.y - double{a.y} * b.x; }

/// Whether `middle` is a needless corner between the other two.
bool runs_straight(Vec2 from, Vec2 middle, Vec2 to) {
    return exact_cross(middle - from, to - middle) == 0 && dot(middle - from, to - middle) > 0;
}

/// Whether these are the corners of an upright rectangle, clockwise from its top left.
bool is_box(std::span<const Vec2> corners) {
    return corners.size() == 4 && corners[0].x < corners[2].x && corners[0].y < corners[2].y &&
           corners[1] == Vec2{corners[2].x, corners[0].y} && corners[3] == Vec2{corners[0].x, corners[2].y};
}

void drop_needless_corners(Chain& chain) {
    std::vector<Vec2> kept;
    for (const Vec2 point : chain.points) {
        if (kept.size() >= 2 && runs_straight(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
        kept.push_back(point);
    }
    chain.loop = kept.size() > 3 && kept.front() == kept.back();
    if (chain.loop) kept.pop_back();
    if (chain.loop && runs_straight(kept.back(), kept[0], kept[1])) kept.erase(kept.begin());
    chain.points = std::move(kept);
}

struct Side {
    Vec2 from, to;

    Rect bounds() const { return bounds_of(std::array{from, to}); }
    friend bool operator==(const Side&, const Side&) = default;
    friend bool operator<(const Side& a, const Side& b) {
        return a.from != b.from ? comes_before(a.from, b.from) : comes_before(a.to, b.to);
    }
};

/// Finds the few boxes that may touch a place.
class Buckets {
public:
    Buckets(float size, std::size_t count, FunctionRef<Rect(std::size_t)> box_of) : size_(size), count_(count) {
        for (std::size_t index = 0; index < count; ++index) {
            const auto keep = [&](Vec2i bucket) { entries_.emplace_back(bucket, index); };
            if (!each_bucket(box_of(index), keep)) large_.push_back(index);
        }
        std::sort(entries_.begin(), entries_.end(), by_bucket);
    }

    /// May visit an index more than once, and in any order.
    void each_near(Rect box, FunctionRef<void(std::size_t)> visit) const {
        const bool small = each_bucket(box, [&](Vec2i bucket) {
            const auto [first, last] = std::equal_range(entries_.begin(), entries_.end(), Entry{bucket, 0}, by_bucket);
            for (auto entry = first; entry != last; ++entry) visit(entry->second);
        });
        for (std::size_t at = 0; at < (small ? large_.size() : count_); ++at) visit(small ? large_[at] : at);
    }

private:
    using Entry = std::pair<Vec2i, std::size_t>;
    static bool by_bucket(const Entry& a, const Entry& b) { return a.first < b.first; }

    /// False, with no visit, for a box that covers too many.
    bool each_bucket(Rect box, FunctionRef<void(Vec2i)> visit) const {
        constexpr float most = 4096, farthest = 1e9f;
        const auto bucket = [&](float pixels) {
            return static_cast<int>(std::floor(std::clamp(pixels / size_, -farthest, farthest)));
        };
        if ((box.width / size_ + 1) * (box.height / size_ + 1) > most) return false;
        const Rect reach = box.grown(corner_step);
        for (int y = bucket(reach.y); y <= bucket(reach.bottom()); ++y)
            for (int x = bucket(reach.x); x <= bucket(reach.right()); ++x) visit({x, y});
        return true;
    }

    float size_;
    std::size_t count_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> large_;
};

/// Cells come row by row, and a run of them as one box has far fewer sides to sort.
bool widens_box(std::span<Vec2> last, std::span<const Vec2> next) {
    if (!is_box(last) || !is_box(next) || last[1] != next[0] || last[2] != next[3]) return false;
    last[1] = next[1];
    last[2] = next[2];
    return true;
}

/// Sorted, each once, and without those that run both ways.
std::vector<Side> unpaired(std::vector<Side> sides) {
    // 0 ties with -0.
    std::stable_sort(sides.begin(), sides.end());
    sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
    std::vector<Side> kept;
    for (const Side& side : sides)
        if (!std::binary_search(sides.begin(), sides.end(), Side{side.to, side.from})) kept.push_back(side);
    return kept;
}

/// Between two that follow each other, a side lies wholly on the outline or wholly inside.
void find_cuts(const Side& side, std::span<const Side> sides, const Buckets& buckets, std::vector<double>& cuts) {
    const Vec2 along = side.to - side.from;
    cuts = {0, 1};
    buckets.each_near(side.bounds(), [&](std::size_t index) {
        const Side& other = sides[index];
        const Vec2 to_other = other.from - side.from, across = other.to - other.from;
        if (const double turn = exact_cross(along, across); turn != 0) {
            const double here = exact_cross(to_other, across) / turn, there = exact_cross(to_other, along) / turn;
            if (here > 0 && here < 1 && there >= 0 && there <= 1) cuts.push_back(here);
            return;
        }
        for (const Vec2 end : {other.from, other.to})
            if (runs_straight(side.from, end, side.to))
                cuts.push_back(along.x != 0 ? (double{end.x} - side.from.x) / along.x
                                            : (double{end.y} - side.from.y) / along.y);
    });
    std::sort(cuts.begin(), cuts.end());
}

std::vector<Chain> join_sides(const std::vector<Side>& sides) {
    std::vector<bool> used(sides.size());
    // Where two areas touch at a corner, the sharpest right turn keeps to the same area.
    const auto next_after = [&](const Side& last) {
        std::size_t best = sides.size();
        const auto rightness = [&](std::size_t at) {
            const Vec2 before = last.to - last.from, after = sides[at].to - sides[at].from;
            return angle_of({dot(before, after), cross(before, after)});
        };
        const auto first = std::partition_point(sides.begin(), sides.end(),
                                                [&](const Side& side) { return comes_before(side.from, last.to); });
        for (auto at = static_cast<std::size_t>(first - sides.begin()); at < sides.size() && sides[at].from == last.to;
             ++at)
            if (!used[at] && (best == sides.size() || rightness(at) > rightness(best))) best = at;
        return best;
    };

    std::vector<Vec2> ends;
    ends.reserve(sides.size());
    for (const Side& side : sides) ends.push_back(side.to);
    std::sort(ends.begin(), ends.end(), comes_before);

    std::vector<Chain> chains;
    // Open lines go first, each from its beginning; what is left is loops.
    for (const bool loops : {false, true})
        for (std::size_t first = 0; first < sides.size(); ++first) {
            if (used[first] ||
                (!loops && std::binary_search(ends.begin(), ends.end(), sides[first].from, comes_before)))
                continue;
            Chain chain{{sides[first].from}};
            for (std::size_t at = first; at < sides.size(); at = next_after(sides[at])) {
                used[at] = true;
                chain.points.push_back(sides[at].to);
                if (sides[at].to == sides[first].from) break;
            }
            drop_needless_corners(chain);
            chains.push_back(std::move(chain));
        }
    return chains;
}

} // namespace

void PolygonUnion::add(std::span<const Vec2> polygon) {
    const std::size_t start = corners_.size();
    for (const Vec2 corner : polygon) corners_.push_back(quantized({corner.x, corner.y}));
    double area = 0;
    bool flat = true;
    for (std::size_t at = start + 2; at < corners_.size(); ++at) {
        area += exact_cross(corners_[at - 1] - corners_[start], corners_[at] - corners_[start]);
        flat = flat && area == 0;
    }
    if (area < 0) std::reverse(corners_.begin() + static_cast<std::ptrdiff_t>(start), corners_.end());
    const std::span<Vec2> all = corners_;
    if (flat ||
        (starts_.size() > 1 && widens_box(all.first(start).subspan(starts_[starts_.size() - 2]), all.subspan(start))))
        corners_.resize(start);
    else
        starts_.push_back(corners_.size());
}

std::span<const Vec2> PolygonUnion::polygon(std::size_t index) const {
    return std::span(corners_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

std::vector<Chain> PolygonUnion::outlines(bool tops_only) const {
    std::vector<Side> all;
    for (std::size_t index = 0; index + 1 < starts_.size(); ++index) {
        const std::span<const Vec2> corners = polygon(index);
        for (std::size_t at = 0; at < corners.size(); ++at)
            all.push_back({corners[at], corners[(at + 1) % corners.size()]});
    }
    // Most sides lie between two neighbouring cells, and go here at little cost.
    const std::vector<Side> sides = unpaired(std::move(all));
    const Buckets near_sides(bucket_size_, sides.size(), [&](std::size_t index) { return sides[index].bounds(); });
    const Buckets near_polygons(bucket_size_, starts_.size() - 1,
                                [&](std::size_t index) { return bounds_of(polygon(index)); });
    const auto is_covered = [&](ExactPoint point) {
        bool covered = false;
        near_polygons.each_near(Rect::at(quantized(point), {}), [&](std::size_t index) {
            covered = covered || encloses(polygon(index), point.x, point.y);
        });
        return covered;
    };

    // Each piece is judged where it truly lies, and only then are its ends rounded: so loops stay closed.
    std::vector<Side> pieces;
    std::vector<double> cuts;
    for (const Side& side : sides) {
        const Vec2 along = side.to - side.from, right = normalized({-along.y, along.x});
        const auto point_at = [&](double share, double aside = 0) {
            return ExactPoint{side.from.x + along.x * share + right.x * aside,
                              side.from.y + along.y * share + right.y * aside};
        };
        find_cuts(side, sides, near_sides, cuts);
        for (std::size_t end = 1; end < cuts.size(); ++end) {
            constexpr double epsilon = 1e-6;
            const double middle = (cuts[end - 1] + cuts[end]) / 2;
            Side piece{quantized(point_at(cuts[end - 1])), quantized(point_at(cuts[end]))};
            if (piece.from == piece.to) continue;
            const bool solid_on_left = is_covered(point_at(middle, -epsilon));
            if (solid_on_left == is_covered(point_at(middle, epsilon))) continue;
            // Part of a polygon that crosses itself is wound the other way.
            if (solid_on_left) std::swap(piece.from, piece.to);
            if (!tops_only || piece.to.x > piece.from.x) pieces.push_back(piece);
        }
    }
    return join_sides(unpaired(std::move(pieces)));
}

} // namespace reprise::detail
