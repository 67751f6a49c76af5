#pragma once

#include "physics/shapes.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace reprise::physics {

/// A sensor's piece, or one side of its chain.
struct SensorPiece {
    b2Fixture* fixture = nullptr;
    int child = 0;
    Layers layers = 0, mask = 0;
    b2AABB bounds{};
    bool fast = false; ///< whether it may have passed right through something in the step
};

/// Finds sensors by place. They are not in Box2D's broad phase, which would move each in its tree and pair it with all
/// its neighbours before it looked at a mask.
///
/// Sensors are grouped by their lowest layer and by whether they have a moving body. A search passes over a group that
/// its masks rule out, and a group's tree is built only when it is searched and has changed. So bullets that are masked
/// from each other are never sorted. None of this is state: the order of a search follows from the pieces alone.
class SensorIndex {
public:
    class Group {
    public:
        std::span<const SensorPiece> pieces() const { return pieces_; }
        /// Whether any piece is in a layer of `mask`; and whether any has one of `layers` in its own.
        bool is_in(Layers mask) const { return (layers_ & mask) != 0; }
        bool looks_for(Layers layers) const { return (masks_ & layers) != 0; }
        void each_near(const QueryVolume& volume, FunctionRef<void(const SensorPiece&)> visit);

    private:
        friend SensorIndex;

        void build_tree();
        b2AABB build_node(std::size_t node, std::size_t first, std::size_t end);
        void search(std::size_t node, std::size_t first, std::size_t end, const QueryVolume& volume,
                    FunctionRef<void(const SensorPiece&)> visit) const;

        std::vector<SensorPiece> pieces_;
        std::size_t listed_ = 0;
        Layers layers_ = 0, masks_ = 0;
        bool tree_is_stale_ = true;
        std::vector<std::uint64_t> order_; ///< each piece's place on a Z-order curve, above its number
        std::vector<b2AABB> nodes_;        ///< a binary heap: each node bounds half of its parent's stretch of `order_`
    };

    /// The pieces must be listed again before the next search: bodies have come, gone or moved.
    void invalidate() { is_stale_ = true; }
    bool is_stale() const { return is_stale_; }

    void begin_listing();
    void add(const SensorPiece& piece, bool moves);
    void end_listing();

    /// Those that have pieces, the largest first.
    std::span<Group* const> groups() const { return filled_; }

private:
    std::array<Group, 64> groups_;
    std::vector<Group*> filled_;
    bool is_stale_ = true;
};

} // namespace reprise::physics
