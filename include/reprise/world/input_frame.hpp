#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/action.hpp>
#include <reprise/world/entity.hpp>

#include <optional>
#include <string>
#include <vector>

namespace reprise {

/// An action's new value. A button or an axis uses `value.x`.
struct ActionChange {
    Action action{};
    Vec2 value{};
    int player = 0;

    friend bool operator==(const ActionChange&, const ActionChange&) = default;
};

/// A player's gamepad was connected or disconnected.
struct DeviceChange {
    int player = 0;
    bool joined = true;

    friend bool operator==(const DeviceChange&, const DeviceChange&) = default;
};

/// External input other than from devices: flags, stored values, an inspector edit, a request to quit.
struct Injection {
    /// What it does.
    enum class Kind : std::uint8_t {
        event, ///< sends a game-wide event, or one to `entity`
        state, ///< sets the fields that `json` names, in a component of `entity` or else in state as the top scene sees
               ///< it
    };

    Kind kind = Kind::event;
    std::string type{}; ///< a type's name, with or without its namespaces
    std::string json = "{}";
    Entity entity{};

    friend bool operator==(const Injection&, const Injection&) = default;
};

namespace detail {

/// The file of a slot that the game asked for with `LoadGame`.
struct SlotFile {
    std::string slot{};
    std::string bytes{};
    std::string fell_back{}; ///< as in `GameLoaded`

    friend bool operator==(const SlotFile&, const SlotFile&) = default;
};

} // namespace detail

/// All that enters the simulation on one tick. It holds changes, so an empty frame leaves held keys held.
struct InputFrame {
    std::vector<ActionChange> actions{}; ///< in the order in which they happened
    std::optional<Vec2> pointer{};       ///< in logical pixels from the screen's top left
    Vec2 scroll{};                       ///< in notches of the wheel; y is down
    std::string text{};                  ///< as typed, in UTF-8; backspace is '\b'
    std::vector<DeviceChange> devices{};
    std::vector<Injection> injections{};
    std::vector<detail::SlotFile> slot_files{}; ///< the engine's own; each is loaded at the end of the tick

    /// Whether it changes nothing.
    bool empty() const { return *this == InputFrame{}; }
    /// Empties it and keeps its memory.
    void clear();
    friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

} // namespace reprise
