#pragma once

#include "sim/append_input.hpp"
#include "sim/input_steps.hpp"
#include "sim/simulation_state.hpp"
#include "sim/soundscape.hpp"
#include "sim/state_json.hpp"
