#pragma once

#include <reprise/app/game.hpp>
#include <reprise/platform/device_event.hpp>
#include <reprise/world/input_frame.hpp>

#include <memory>

namespace reprise {

/// Maps device events to each tick's input actions, using a game's bindings and the player's settings.
///
/// An action changes at most once per tick, and later changes are queued. So each press is held for at least one tick,
/// however short it was, and none is lost or doubled.
class Controller {
public:
    /// Takes the game's bindings and its number of players.
    explicit Controller(const Game& game);
    ~Controller();

    /// Queues an event. Its pointer is in logical pixels.
    void take(const DeviceEvent& event);
    /// Adds the next tick's input to `frame`. `world` is any world of a simulation of the same game.
    void fill(InputFrame& frame, const World& world);

    /// The gamepad that this player used last, as in `DeviceEvent::pad`.
    std::optional<int> gamepad_of(int player) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
