#pragma once
// What other modules may use of `sprite`.

#include "sprite/frames.hpp"       // render, inspector, save: which frame a sprite shows, and whether it still exists
#include "sprite/rules.hpp"        // sim: `add_sprite_rules`; render, inspector: cameras and particles between ticks
#include "sprite/tween_target.hpp" // save: finds a tween's field again after a rename
