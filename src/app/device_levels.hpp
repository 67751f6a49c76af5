#pragma once

#include <reprise/app/settings.hpp>
#include <reprise/world/input_frame.hpp>

#include <array>

namespace reprise {

/// How far every control of the keyboard, the mouse and each gamepad is down, and which player has which gamepad.
class DeviceLevels {
public:
    struct ControlState {
        float level = 0;
        /// It counts as up until it has been let go.
        bool muted = false;
    };
    using ControlStates = std::array<ControlState, detail::control_count>;

    struct Pad {
        int id = 0;
        int player = 0;
        InputDevice family{};
        ControlStates states{};
    };

    explicit DeviceLevels(int players) : players_(players) {}

    /// Gives a gamepad to the first of the players who have fewest.
    void join(int pad, InputDevice family, InputFrame& frame);
    void leave(int pad, InputFrame& frame);
    /// Makes it the one that its player used last.
    void use(int pad);
    void set_dead_zones(const Settings& settings);

    /// Null for a gamepad that has not joined.
    const Pad* find_pad(int pad) const;
    /// The one that this player used or plugged in last, or null.
    const Pad* last_pad_of(int player) const;
    /// Null for a control that does not exist, or one of a gamepad that has not joined.
    ControlState* find(Control control, int pad);
    /// From 0 to 1, past the dead zone, on whichever of this player's devices has it furthest down.
    float level(Control control, int player) const;

private:
    float level_on(const Pad& pad, Control control) const;
    int pad_count(int player) const;

    int players_;
    float stick_dead_zone_ = Settings{}.stick_dead_zone;
    float trigger_dead_zone_ = Settings{}.trigger_dead_zone;
    ControlStates keyboard_{};
    std::vector<Pad> pads_; ///< in the order in which they were last used
};

/// A stick's tilt or a trigger's travel, from 0 at the edge of the dead zone to 1 a little before its end.
float past_dead_zone(float tilt, float dead_zone);

} // namespace reprise
