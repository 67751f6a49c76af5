#pragma once

#include <reprise/platform/control.hpp>
#include <reprise/world/world.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// A control that does an action for a player.
struct Binding {
    Action action{};
    Control control{};
    int player = 0;
    /// The action's value while the control is fully down. The values of an action's controls add up.
    Vec2 value{1, 0};

    friend bool operator==(const Binding&, const Binding&) = default;
};

/// The player's settings, as game-wide state of every `Game`. Change `world.get<Settings>()`: the sound, the window
/// and the controls follow, and it is stored for the next run.
struct Settings {
    float master_volume = 1; ///< from 0 to 1, as are the next two
    float music_volume = 1;
    float effects_volume = 1;
    bool full_screen = false;
    /// The player's own controls. For each action and player named here, they replace the game's.
    std::vector<Binding> controls{};
};

/// Asks the player for a new control for an action. The next one pushed takes the place of those of its kind (gamepad,
/// or else keyboard and mouse), and does nothing else; Escape keeps the old ones. `RebindEnded` follows.
struct RebindRequested {
    Action action{};
    int player = 0;
    /// Which end of an axis or side of a vector is meant, as in `Binding`.
    Vec2 value{1, 0};
};

/// The answer to `RebindRequested`.
struct RebindEnded {
    Action action{};
    int player = 0;
    Control control{}; ///< `none` if the player gave up
};

/// Game-wide state of every `Game`, for reading.
struct Controls {
    static constexpr bool is_configuration = true;

    /// What `Game::bind` and its variants have set.
    std::vector<Binding> defaults{};
    /// Set while the engine waits for the player to push something.
    std::optional<RebindRequested> rebinding{};
};

/// The controls that do `action` for a player now.
std::vector<Control> controls_of(const World& world, Action action, int player = 0);

/// What to call a control on the screen: "Left Shift", "Pad A".
std::string label_of(Control control);

} // namespace reprise
