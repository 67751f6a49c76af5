#pragma once

#include <reprise/world/action.hpp>

namespace reprise {

class Game;

/// The buttons that `add_quick_save` declares.
namespace actions {
inline constexpr Action quick_save{"quick_save"};
inline constexpr Action quick_load{"quick_load"};
} // namespace actions

/// Adds quick save on F5 and quick load on F9, using the slot "quick", in every scene. The result is shown briefly at
/// the bottom of the screen. `Game::bind` adds other controls.
void add_quick_save(Game& game);

} // namespace reprise
