#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>
#include <reprise/world/action.hpp>

#include <string>
#include <vector>

// Positions and sizes are in logical pixels from the screen's top left.
namespace reprise {

/// An on-screen stick. It takes a finger that comes down within twice its radius, and follows it anywhere.
struct TouchStick {
    Vec2 center{};
    float radius = 20; ///< a finger this far from the centre tilts it fully
    /// A vector action. With none, it feeds `left`, `right`, `up` and `down`.
    Action action{};
    int player = 0;
};

/// An on-screen button. It takes a finger within one and a half times its radius, which can slide to another button.
struct TouchButton {
    Action action{};
    Vec2 center{};
    float radius = 14;
    std::string label{};
    Image icon{}; ///< in place of the label
    int player = 0;
};

/// On-screen sticks and buttons, which feed the same actions as keys do. It is state: `scene.state(...)` for as long as
/// that scene gets input, or `game.state(...)` for all scenes. They are drawn while their player plays by touch.
struct TouchControls {
    static constexpr bool is_configuration = true;

    std::vector<TouchStick> sticks{};
    std::vector<TouchButton> buttons{};
    /// For each player, the part of the screen in which a finger is that player's pointer. The rest is player 0's.
    std::vector<Rect> areas{};
    /// False leaves drawing them to the game.
    bool drawn = true;
};

} // namespace reprise
