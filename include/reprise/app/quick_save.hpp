#pragma once

#include <reprise/world/action.hpp>

namespace reprise {

class Game;

/// The buttons that `add_quick_save` declares.
namespace actions {
inline constexpr Action quick_save{"quick_save"};
inline constexpr Action quick_load{"quick_load"};
} // namespace actions

/// Lets the player save to the slot "quick" with F5 and load it with F9, in any scene. How that went is shown for a
/// moment at the bottom of the screen. `Game::bind` adds other controls.
void add_quick_save(Game& game);

} // namespace reprise
