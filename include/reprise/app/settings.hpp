#pragma once

#include <reprise/components/rich_text.hpp>
#include <reprise/platform/control.hpp>
#include <reprise/world/world.hpp>

#include <map>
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
    float stick_dead_zone = 0.2f;   ///< A stick that is tilted no further is at rest. From 0 to 0.9, as is the next.
    float trigger_dead_zone = 0.2f; ///< The same for a trigger.
    float rumble = 1;               ///< Scales every `Rumble`, from 0 to 1.
    bool vsync = true;              ///< Whether each frame waits for the display.
    /// The tag of one of `languages(world)`. While it is empty, or the game lacks it, the system's language counts.
    std::string language{};
    /// The player's volume for any audio bus, from 0 to 1. A bus that is not here has 1.
    std::map<Name, float> bus_volumes{};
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
    /// The other bindings that this control has too. They stay, for the game to report or to `unbind`.
    std::vector<Binding> clashes{};
};

/// What is printed on a key in the player's keyboard layout.
struct KeyLabel {
    Control key{};
    std::string label{};

    friend bool operator==(const KeyLabel&, const KeyLabel&) = default;
};

/// The game's default bindings, and any rebinding in progress. It is read-only, game-wide state of every `Game`.
struct Controls {
    static constexpr bool is_configuration = true;

    /// What `Game::bind` and its variants have set.
    std::vector<Binding> defaults{};
    /// Set while the engine waits for the player to press a control.
    std::optional<RebindRequested> rebinding{};
    /// The keys that differ from a US keyboard's; `label_of` reads them.
    std::vector<KeyLabel> key_labels{};
};

/// The controls that are currently bound to `action` for a player.
std::vector<Control> controls_of(const World& world, Action action, int player = 0);

/// The first of them that is on the device which that player used last, for a prompt. `none` if there is none, or the
/// player plays by touch.
Control control_for(const World& world, Action action, int player = 0);

/// Removes one binding from the player's controls, such as one of `RebindEnded::clashes`.
void unbind(World& world, const Binding& binding);

/// A control's name on a US keyboard or an Xbox pad: "Left Shift", "Pad A".
std::string label_of(Control control);
/// A control's name as this player sees it printed: `Control::w` is "Z" on a French keyboard, and `Control::pad_a` is
/// "A", "Cross" or "B", by the family of the gamepad. It is in the current language.
std::string label_of(const World& world, Control control, int player = 0);
/// The same, yet to be translated: for state, or as a value of another text.
RichText control_name(const World& world, Control control, int player = 0);

} // namespace reprise
