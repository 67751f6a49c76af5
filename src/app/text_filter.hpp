#pragma once

#include <reprise/sim/simulation.hpp>

namespace reprise {

/// Keeps what the player types out of the run, and so out of its recording, unless the game takes text. It does while
/// a text field has the focus, while a listener would hear `TextTyped`, and on the tick after it has read
/// `Input::text`.
class TextFilter {
public:
    /// Call it with the devices' input for the simulation's next tick.
    void filter(const Simulation& simulation, InputFrame& frame);

private:
    /// What the last tick was denied. It comes a tick late if that tick began to read text, or clicked on a field.
    std::string denied_;
    bool denied_with_click_ = false;
};

} // namespace reprise
