#pragma once

#include <reprise/platform/control.hpp>
#include <reprise/world/input_frame.hpp>

#include <array>
#include <vector>

namespace reprise {

/// How far every control of every device is down, and which player has which gamepad.
class DeviceLevels {
public:
    struct ControlState {
        float level = 0;
        /// It counts as up until it has been let go.
        bool muted = false;
    };

    explicit DeviceLevels(int players) : players_(players) {}

    /// Gives a gamepad to the first of the players who have fewest.
    void join(int pad, InputFrame& frame);
    void leave(int pad, InputFrame& frame);
    /// -1 for a gamepad that has not joined.
    int player_of(int pad) const;

    /// Null for a control that does not exist, or one of a gamepad that has not joined.
    ControlState* find(Control control, int pad);
    /// From 0 to 1, past the dead zone, on whichever of this player's devices has it furthest down.
    float level(Control control, int player) const;

private:
    using ControlStates = std::array<ControlState, detail::control_count>;
    struct Pad {
        int id = 0;
        int player = 0;
        ControlStates states{};
    };

    static float live_level(const ControlStates& states, Control control);
    int pad_count(int player) const;

    int players_;
    ControlStates keyboard_{};
    std::vector<Pad> pads_;
};

} // namespace reprise
