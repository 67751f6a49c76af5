#pragma once

// What the modules above `sim` may use of it. `SimulationState` is not among that.

#include "sim/input_helpers.hpp"     // app, cli: joining and quantising input
#include "sim/simulation_access.hpp" // app, inspector, replay: reading the state, saving to memory
#include "sim/sound_state.hpp"       // audio: the music and loops that should be playing
#include "sim/state_json.hpp"        // inspector: source lines as traces spell them
