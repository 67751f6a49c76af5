#pragma once

#include "inspector/desk.hpp"

namespace reprise::inspector {

/// Has the game fill one of its panels. What that throws is shown in the panel.
void draw_game_panel(Desk& desk, const detail::GamePanel& panel);

} // namespace reprise::inspector
