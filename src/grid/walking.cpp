#include <reprise/components/transform.hpp>
#include <reprise/grid/walking.hpp>
#include <reprise/world/rules.hpp>

#include "core/internal.hpp"
#include "grid/internal.hpp"
#include "physics/internal.hpp"
#include "world/internal.hpp"

#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <utility>

namespace reprise::grid {
namespace {

constexpr std::array<std::pair<Action, Direction>, 4> direction_actions{{{actions::down, Direction::down},
                                                                         {actions::up, Direction::up},
                                                                         {actions::left, Direction::left},
                                                                         {actions::right, Direction::right}}};

/// Finds the walker that blocks a cell. Consecutive requests share a hash table.
class Occupancy {
public:
    /// Call it first for each request, whether or not that begins a step.
    void begin_request(World& world) {
        using Lookup = reprise::detail::ListenerBatch::Lookup;
        const Lookup lookup = batch_.next<MoveRequested>(world);
        indexed_ = lookup != Lookup::scan;
        if (lookup != Lookup::build_index) return;
        walkers_.clear();
        world.each([&](Entity who, const Walker& walker) {
            if (!walker.solid) return;
            reserve(walker.cell, who);
            if (walker.step) reserve(walker.step->to, who);
        });
    }

    /// The last solid walker, in the order of queries, that stands in `cell` or steps to it; empty if there is none.
    Entity walker_in(const World& world, Vec2i cell) const {
        if (indexed_) {
            const Entity* found = walkers_.find(std::bit_cast<std::uint64_t>(cell));
            return found ? *found : Entity{};
        }
        Entity found;
        world.each([&](Entity who, const Walker& walker) {
            if (walker.solid && (walker.cell == cell || (walker.step && walker.step->to == cell))) found = who;
        });
        return found;
    }

    void reserve(Vec2i cell, Entity walker) {
        if (indexed_) walkers_.set(std::bit_cast<std::uint64_t>(cell), walker);
    }

private:
    reprise::detail::ListenerBatch batch_;
    bool indexed_ = false;
    reprise::detail::LookupTable<Entity> walkers_; ///< by cell
};

void buffer_press(World& world, const ActionPressed& pressed, Walker& walker, const Steered& steered) {
    if (walker.frozen || pressed.player != steered.player) return;
    for (const auto& [action, direction] : direction_actions) {
        if (action == pressed.action) walker.next = detail::BufferedStep{direction, world.event().id};
    }
}

std::optional<detail::BufferedStep> held_step(const World& world, const Steered& steered) {
    const Input input = world.input(steered.player);
    detail::BufferedStep latest;
    for (const auto& [action, direction] : direction_actions) {
        if (const EventId press = input.press_of(action); press > latest.cause) latest = {direction, press};
    }
    // A key held against a wall has no step to wait for.
    const bool too_soon = latest.cause == steered.last_press && world.now() < steered.repeat_at;
    return latest.cause == 0 || too_soon ? std::nullopt : std::optional{latest};
}

/// This is a system, not a listener to `MoveEnded`, so that it runs after everything that the arrival sets off.
void request_next_step(World& world, Entity who, const Walker& walker, const Steered* steered) {
    if (walker.step && !walker.frozen) return;
    std::optional<detail::BufferedStep> next = walker.next;
    if (next) world.get<Walker>(who).next.reset();
    if (walker.frozen) return;
    if (!next && steered) next = held_step(world, *steered);
    if (!next) return;
    if (steered) {
        Steered& repeat = world.get<Steered>(who);
        repeat.last_press = next->cause;
        repeat.repeat_at = world.now() + walker.step_ticks;
    }
    world.send(MoveRequested{next->direction}, {.to = who, .cause = next->cause});
}

void begin_step(World& world, const MoveRequested& request, Entity who, Walker& walker) {
    Occupancy& occupancy = reprise::detail::scratch<Occupancy>(world);
    occupancy.begin_request(world);
    if (walker.frozen) return;
    if (walker.step) {
        walker.next = detail::BufferedStep{request.direction, world.event().id};
        return;
    }
    if (walker.step_ticks < 1 || walker.stairs_ticks < 1) {
        fail("a Walker has step_ticks {} and stairs_ticks {}; both must be at least 1", walker.step_ticks,
             walker.stairs_ticks);
    }
    walker.facing = request.direction;
    const Board& board = std::as_const(world).get<Board>();
    const Vec2i to = walker.cell + offset_of(request.direction);
    if (const Entity other = occupancy.walker_in(world, to); other || !board.is_free(to)) {
        world.send(MoveBlocked{who, to.x, to.y, request.direction, other}, {.to = who});
        return;
    }
    const bool stairs = board.cells.at(to).stairs;
    const int ticks = stairs ? walker.stairs_ticks : walker.step_ticks;
    world.send(MoveBegan{who, to.x, to.y, request.direction, stairs}, {.to = who});
    const Ticket arrival = world.send(MoveEnded{who, to.x, to.y}, {.after = ticks, .to = who});
    walker.step = Step{.to = to, .stairs = stairs, .ticks = ticks, .arrival = arrival};
    if (walker.solid) occupancy.reserve(to, who);
}

void end_step(World&, const MoveEnded& ended, Walker& walker) {
    walker.cell = {ended.x, ended.y};
    walker.step.reset();
}

void advance_walker(World& world, Entity who, const Walker& walker, const Transform* transform) {
    if (walker.step) {
        std::optional<Step>& step = world.get<Walker>(who).step;
        // An arrival that falls due while its walker is inactive is dropped.
        if (step->elapsed > step->ticks + 1) {
            world.cancel(step->arrival);
            step->arrival = world.send(MoveEnded{who, step->to.x, step->to.y}, {.to = who});
        }
        step->elapsed += world.clock().scale;
    }
    if (!transform || (walker.frozen && !walker.step)) return;
    const CellGrid& cells = std::as_const(world).get<Board>().grid;
    const Vec2 from = cells.center_of(walker.cell);
    const Vec2 position = walker.step ? lerp(from, cells.center_of(walker.step->to), walker.step->progress()) : from;
    if (reprise::detail::same_bits(position, transform->position)) return;
    // A walker that is put on another cell meets nothing on the way there.
    if (distance(position, transform->position) > length(Vec2(cells.cell_size))) physics::mark_teleported(world, who);
    world.get<Transform>(who).position = position;
}

} // namespace

void halt(World& world, Walker& walker) {
    if (walker.step) world.cancel(walker.step->arrival);
    walker.step.reset();
    walker.next.reset();
}

Direction direction_between(Vec2i from, Vec2i to) {
    const Vec2i way = to - from;
    if (std::abs(way.x) > std::abs(way.y)) return way.x < 0 ? Direction::left : Direction::right;
    return way.y < 0 ? Direction::up : Direction::down;
}

} // namespace reprise::grid

namespace reprise::detail {

void add_grid_rules(Rulebook& book) {
    book.everywhere()
        .on(grid::buffer_press)
        .on(grid::begin_step)
        .on(grid::end_step, {.priority = std::numeric_limits<int>::max()}) // the game's listeners find it arrived
        .each(grid::request_next_step)
        .each(grid::advance_walker, {.priority = 1, .stage = Stage::physics}); // a body follows on the same tick
}

} // namespace reprise::detail
