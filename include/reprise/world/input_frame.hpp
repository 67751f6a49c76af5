#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/action.hpp>
#include <reprise/world/entity.hpp>
#include <reprise/world/input_kinds.hpp>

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

/// One player's input, other than actions. Player 0's pointer, wheel and text are the frame's own fields.
struct PlayerInput {
    int player = 0;
    /// From the first of these on, the player no longer shares player 0's pointer, wheel and text.
    std::optional<Vec2> pointer{};
    Vec2 scroll{};
    std::string text{};
    std::vector<TextEdit> edits{};            ///< they follow the text
    std::optional<std::string> composition{}; ///< as `Input::composition`
    std::optional<InputDevice> device{};      ///< the one that the player has changed to

    friend bool operator==(const PlayerInput&, const PlayerInput&) = default;
};

/// A finger touched the screen, moved, or was lifted.
struct TouchChange {
    int finger = 0;
    std::optional<Vec2> position{}; ///< in logical pixels; nothing if it was lifted

    friend bool operator==(const TouchChange&, const TouchChange&) = default;
};

/// External input other than from devices: flags, stored values, an inspector edit, an event from a `Mailbox`.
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
    std::vector<PlayerInput> players{};         ///< see `of`
    std::vector<TouchChange> touches{};         ///< in the order in which they happened
    Vec2 motion{};                              ///< as `Input::motion`
    std::vector<WindowChange> window{};

    /// A player's entry in `players`, which is added if it is missing: `frame.of(1).text = "hi"`.
    PlayerInput& of(int player);
    /// Whether it changes nothing.
    bool empty() const { return *this == InputFrame{}; }
    /// Empties it and keeps its memory.
    void clear();
    friend bool operator==(const InputFrame&, const InputFrame&) = default;
};

} // namespace reprise
