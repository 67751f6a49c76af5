#pragma once

#include <reprise/platform/control.hpp>
#include <reprise/world/world.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// Binds a control to an action, for one player.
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
    bool full_screen = false; ///< Fullscreen mode.
    /// The player's own controls. For each action and player named here, they replace the game's.
    std::vector<Binding> controls{};
};

/// Starts rebinding an action. The next control that the player presses replaces the bindings of its device class
/// (gamepad, or keyboard and mouse), and triggers nothing else; Escape cancels. `RebindEnded` follows.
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
    Control control{}; ///< `none` if the player cancelled
};

/// The game's default bindings, and any rebinding in progress. It is read-only, game-wide state of every `Game`.
struct Controls {
    static constexpr bool is_configuration = true;

    /// What `Game::bind` and its variants have set.
    std::vector<Binding> defaults{};
    /// Set while the engine waits for the player to press a control.
    std::optional<RebindRequested> rebinding{};
};

/// The controls that are currently bound to `action` for a player.
std::vector<Control> controls_of(const World& world, Action action, int player = 0);

/// A control's display name: "Left Shift", "Pad A".
std::string label_of(Control control);

} // namespace reprise
