#pragma once

// The event workloads as a game does them: sent by systems and heard by listeners of a `Simulation`, which also runs
// the engine's own rules on each tick. The peer does the work of the `events/` rows, and reaches the same checksums.

#include "../events/workloads.hpp"

namespace reprise::bench::world {

inline Row row(const std::string& name) { return {"world/" + name, events::events_a_run, "event"}; }

/// Each of `events::fighter_count` entities has a timer of 1 to 60 ticks. When it runs out, the entity sets it again
/// and sends a `Hit` to the next entity.
struct Gun {
    std::uint32_t next = 0; ///< the index of its target
    std::uint32_t shots = 0;

    std::uint32_t reload() { return 1 + ((next * 7919 + ++shots) * 2654435761U >> 16) % 60; }
};

constexpr int timer_ticks_a_run = 300;

/// About how many timers run out in a run.
inline Row timers_row() { return {"world/timers", timer_ticks_a_run * events::fighter_count / 30.5, "timer"}; }

void add_entt(Suite& suite);

} // namespace reprise::bench::world
