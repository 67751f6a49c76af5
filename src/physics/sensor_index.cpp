#include "physics/sensor_index.hpp"

#include <algorithm>
#include <bit>

namespace reprise::physics {
namespace {

constexpr std::size_t pieces_in_a_leaf = 4;

/// A share from 0 to 1 as 16 bits, with a gap after each.
std::uint64_t spread_bits(float share) {
    auto bits = static_cast<std::uint32_t>(share > 0 ? std::min(share, 1.0f) * 0xffff : 0);
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

} // namespace

void SensorIndex::Group::each_near(const QueryVolume& volume, FunctionRef<void(const SensorPiece&)> visit) {
    if (tree_is_stale_) build_tree();
    search(1, 0, pieces_.size(), volume, visit);
}

void SensorIndex::Group::build_tree() {
    b2AABB all = pieces_.front().bounds;
    for (const SensorPiece& piece : pieces_) all.Combine(piece.bounds);
    const b2Vec2 size = all.upperBound - all.lowerBound;
    const float side = std::max({size.x, size.y, b2_linearSlop});
    order_.clear();
    for (const SensorPiece& piece : pieces_) {
        const b2Vec2 share = 1 / side * (piece.bounds.GetCenter() - all.lowerBound);
        order_.push_back(spread_bits(share.y) << 33 | spread_bits(share.x) << 32 | order_.size());
    }
    std::sort(order_.begin(), order_.end());
    nodes_.resize(2 * std::bit_ceil(pieces_.size() / pieces_in_a_leaf + 1));
    build_node(1, 0, pieces_.size());
    tree_is_stale_ = false;
}

b2AABB SensorIndex::Group::build_node(std::size_t node, std::size_t first, std::size_t end) {
    b2AABB bounds = pieces_[order_[first] & UINT32_MAX].bounds;
    if (end - first <= pieces_in_a_leaf) {
        for (std::size_t at = first + 1; at < end; ++at) bounds.Combine(pieces_[order_[at] & UINT32_MAX].bounds);
    } else {
        const std::size_t middle = (first + end) / 2;
        bounds.Combine(build_node(2 * node, first, middle), build_node(2 * node + 1, middle, end));
    }
    return nodes_[node] = bounds;
}

void SensorIndex::Group::search(std::size_t node, std::size_t first, std::size_t end, const QueryVolume& volume,
                                FunctionRef<void(const SensorPiece&)> visit) const {
    if (!volume.reaches(nodes_[node])) return;
    if (end - first > pieces_in_a_leaf) {
        const std::size_t middle = (first + end) / 2;
        search(2 * node, first, middle, volume, visit);
        return search(2 * node + 1, middle, end, volume, visit);
    }
    for (std::size_t at = first; at < end; ++at) {
        const SensorPiece& piece = pieces_[order_[at] & UINT32_MAX];
        if (volume.reaches(piece.bounds)) visit(piece);
    }
}

void SensorIndex::begin_listing() {
    for (Group* group : filled_) group->listed_ = group->layers_ = group->masks_ = 0;
    filled_.clear();
}

void SensorIndex::add(const SensorPiece& piece, bool moves) {
    // Nothing can meet or find it.
    if (piece.layers == 0) return;
    Group& group = groups_[2 * std::countr_zero(piece.layers) + (moves ? 1 : 0)];
    if (group.listed_ == 0) filled_.push_back(&group);
    group.layers_ |= piece.layers;
    group.masks_ |= piece.mask;
    if (group.listed_ == group.pieces_.size()) {
        group.pieces_.push_back(piece);
        group.tree_is_stale_ = true;
    }
    SensorPiece& old = group.pieces_[group.listed_++];
    group.tree_is_stale_ |=
        old.bounds.lowerBound != piece.bounds.lowerBound || old.bounds.upperBound != piece.bounds.upperBound;
    old = piece;
}

void SensorIndex::end_listing() {
    for (Group* group : filled_) {
        group->pieces_.resize(group->listed_);
        group->tree_is_stale_ |= group->order_.size() != group->listed_;
    }
    std::sort(filled_.begin(), filled_.end(), [](const Group* a, const Group* b) {
        return a->listed_ != b->listed_ ? a->listed_ > b->listed_ : a < b;
    });
    is_stale_ = false;
}

} // namespace reprise::physics
