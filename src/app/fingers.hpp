#pragma once

#include <reprise/components/touch_controls.hpp>
#include <reprise/world/world.hpp>

#include <array>

namespace reprise {

/// What each finger on the screen does: it tilts an on-screen stick, holds a button, or is a player's pointer.
class Fingers {
public:
    enum class Role : std::uint8_t { lifted, idle, pointer, stick, button };

    struct Finger {
        Role role = Role::lifted;
        int player = 0;
        Vec2 position{};
        Vec2 start{};
    };

    explicit Fingers(int players) : players_(players) {}

    /// Takes the on-screen controls that are in force. A finger whose control has gone does nothing until it is lifted.
    void update(const World& world);
    /// Puts a finger down, or moves it. A widget under it comes before the on-screen controls.
    void touch(int number, Vec2 position, const World& world);
    void lift(int number) { fingers_[number] = {}; }

    const Finger& operator[](int number) const { return fingers_[number]; }
    /// What the on-screen controls give one player's action.
    Vec2 value_of(Action action, int player) const;
    /// Whether a finger is that player's pointer, and so holds its button.
    bool clicks(int player) const;

private:
    const TouchStick* stick_at(Vec2 point) const;
    const TouchButton* button_at(Vec2 point) const;
    int owner_of(Vec2 point) const;

    int players_;
    TouchControls controls_;
    std::array<Finger, max_fingers> fingers_{};
};

} // namespace reprise
