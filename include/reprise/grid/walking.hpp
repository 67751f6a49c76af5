#pragma once

#include <reprise/core/math.hpp>
#include <reprise/events/ticket.hpp>
#include <reprise/grid/board.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>
#include <optional>

namespace reprise {
class World;
}

namespace reprise::grid {

/// Where a walker faces or steps.
enum class Direction : std::uint8_t { down, up, left, right };

/// From a cell to its neighbour in that direction.
constexpr Vec2i offset_of(Direction direction) {
    switch (direction) {
    case Direction::down: return {0, 1};
    case Direction::up: return {0, -1};
    case Direction::left: return {-1, 0};
    case Direction::right: return {1, 0};
    }
    return {};
}

/// The direction that brings `from` nearest to `to`: along the longer axis, and up or down if they are equal.
Direction direction_between(Vec2i from, Vec2i to);

/// A step in progress.
struct Step {
    Vec2i to{};
    bool stairs = false;
    int ticks = 0;
    float elapsed = 0; ///< in ticks
    Ticket arrival{};  ///< its `MoveEnded`

    /// From 0 to 1.
    float progress() const { return elapsed < ticks ? elapsed / ticks : 1; }
};

namespace detail {

/// A step that was requested during another.
struct BufferedStep {
    Direction direction = Direction::down;
    EventId cause = 0;
};

} // namespace detail

/// Walks cell by cell over its scene's `Board`, and keeps its entity's `Transform` on the middle of its cell.
struct Walker {
    /// Where it stands or, during a step, stood. Set it between steps to put the walker elsewhere.
    Vec2i cell{};
    Direction facing = Direction::down;
    /// How long a step takes; at least 1.
    int step_ticks = 16;
    int stairs_ticks = 24;
    /// Whether other walkers are kept out of its cell, and the one that it steps to.
    bool solid = true;
    /// While set it drops all input and requests and, once its step is over, leaves the `Transform` to the game.
    bool frozen = false;
    std::optional<Step> step{};

    // Internal state
    std::optional<detail::BufferedStep> next{};
};

/// Cancels the current step and the buffered one. The walker is back on its cell, and no `MoveEnded` is sent.
void halt(World& world, Walker& walker);

/// Lets a player's `left`, `right`, `up` and `down` steer the entity's `Walker`. Of those held, the latest wins.
struct Steered {
    int player = 0;

    // Internal state
    /// The press behind the last step, and when it may repeat.
    EventId last_press = 0;
    Tick repeat_at = 0;
};

/// Send it `.to` a walker to make it step. During a step it is buffered, replacing any earlier one, and resent later.
struct MoveRequested {
    Direction direction = Direction::down;
};

/// Sent to a walker when it begins a step to the cell `x`, `y`.
struct MoveBegan {
    Entity who{};
    int x = 0, y = 0;
    Direction direction = Direction::down;
    bool stairs = false;
};

/// Sent to a walker when it arrives. Its next step begins only after all events that this causes have been handled.
struct MoveEnded {
    Entity who{};
    int x = 0, y = 0;
};

/// Sent to a walker that turned towards the cell `x`, `y`, and could not enter it.
struct MoveBlocked {
    Entity who{};
    int x = 0, y = 0;
    Direction direction = Direction::down;
    /// The walker in the way; empty for a solid cell or the board's edge.
    Entity by{};
};

} // namespace reprise::grid
