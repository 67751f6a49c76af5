#pragma once

#include "rules.hpp"

namespace gba {

/// Puts the art and the map in video memory, and turns the screen on.
void load_picture();

/// Places the hero and the gems. Call it in the vertical blank.
void draw(const Game& game);

} // namespace gba
