#pragma once

#include <reprise/sim/simulation.hpp>

namespace reprise {

/// Adds to `frame` what `--monkey` does on the simulation's next tick: every kind of input, for each of
/// `players`. It depends on the seed and the tick, never on the state.
///
///     rp::add_monkey_input(sim, sim.next_input());
///     sim.step();
void add_monkey_input(const Simulation& simulation, InputFrame& frame, int players = 1);

} // namespace reprise
