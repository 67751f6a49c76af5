#pragma once

#include <reprise/app/game.hpp>
#include <reprise/platform/device_event.hpp>
#include <reprise/world/input_frame.hpp>

#include <memory>

namespace reprise {

/// Turns what players do with their devices into each tick's input, by a game's bindings and the player's settings.
///
/// An action goes down or up at most once a tick, and what follows waits its turn. So each press is held for at least
/// one tick, however short it was, and none is lost or doubled.
class Controller {
public:
    /// Takes the game's bindings and its number of players.
    explicit Controller(const Game& game);
    ~Controller();

    /// Queues an event. Its pointer is in logical pixels.
    void take(const DeviceEvent& event);
    /// Adds the next tick's input to `frame`. `world` is any world of a simulation of the same game.
    void fill(InputFrame& frame, const World& world);

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
