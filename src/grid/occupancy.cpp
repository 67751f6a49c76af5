#include "grid/occupancy.hpp"

namespace reprise::grid {
namespace {

std::uint64_t key_of(Vec2i cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32 | static_cast<std::uint32_t>(cell.x);
}

} // namespace

void Occupancy::begin_request(World& world) {
    using Lookup = reprise::detail::ListenerBatch::Lookup;
    const Lookup lookup = batch_.next<MoveRequested>(world);
    indexed_ = lookup != Lookup::scan;
    if (lookup != Lookup::build_index) return;
    walkers_.clear();
    world.each([&](Entity who, const Walker& walker) {
        if (!walker.solid) return;
        walkers_.set(key_of(walker.cell), who);
        if (walker.step) walkers_.set(key_of(walker.step->to), who);
    });
}

Entity Occupancy::walker_in(const World& world, Vec2i cell) const {
    if (indexed_) {
        const Entity* found = walkers_.find(key_of(cell));
        return found ? *found : Entity{};
    }
    Entity found;
    world.each([&](Entity who, const Walker& walker) {
        if (walker.solid && (walker.cell == cell || (walker.step && walker.step->to == cell))) found = who;
    });
    return found;
}

void Occupancy::reserve(Vec2i cell, Entity walker) {
    if (indexed_) walkers_.set(key_of(cell), walker);
}

} // namespace reprise::grid
