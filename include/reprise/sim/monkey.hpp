#pragma once

#include <reprise/sim/simulation.hpp>

namespace reprise {

/// Adds to `frame` what `--monkey` does on the simulation's next tick: every action for each of `players`, the
/// pointer, the wheel, text and gamepads. It depends on the seed and the tick, never on the state.
///
///     rp::add_monkey_input(sim, sim.next_input());
///     sim.step();
void add_monkey_input(const Simulation& simulation, InputFrame& frame, int players = 1);

} // namespace reprise
