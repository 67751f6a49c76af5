#pragma once

// What the modules above `sim` may use of it. `SimulationState` is not among that.

#include "sim/append_input.hpp"      // app, cli: joining input from several sources
#include "sim/input_steps.hpp"       // app: rounding live input
#include "sim/simulation_access.hpp" // app, inspector, replay: reading the state, saving to memory
#include "sim/soundscape.hpp"        // audio: the music and loops that should be playing
#include "sim/state_json.hpp"        // inspector: source lines as traces spell them
