#pragma once

#include <reprise/grid/walking.hpp>

#include "core/internal.hpp"
#include "world/internal.hpp"

namespace reprise::grid {

/// Finds the walker that blocks a cell, for the listener to `MoveRequested`.
class Occupancy {
public:
    /// Call it first for each request, whether or not that begins a step.
    void begin_request(World& world);
    /// The last solid walker, in the order of queries, that stands in `cell` or steps to it; empty if there is none.
    Entity walker_in(const World& world, Vec2i cell) const;
    /// A solid walker has begun a step to a cell that was vacant.
    void reserve(Vec2i cell, Entity walker);

private:
    reprise::detail::ListenerBatch batch_;
    bool indexed_ = false;
    reprise::detail::LookupTable<Entity> walkers_; ///< by cell
};

} // namespace reprise::grid
