#pragma once

#include "app/run.hpp"
#include "sim/internal.hpp"

#include <reprise/app/controller.hpp>

namespace reprise {

/// The player's keyboard, mouse, touch screen and gamepads, as a source. They count only while no other source has the
/// controls.
class DeviceInput final : public InputSource {
public:
    explicit DeviceInput(const Game& game) : controller_(game) {}

    /// Queues an event. Its pointer is in logical pixels.
    void take(const Run& run, const DeviceEvent& event);

    const Controller& controller() const { return controller_; }

    void fill(Run& run, InputFrame& frame) override;
    void skip(Run& run) override;
    bool take_over(Run& run) override;

private:
    void read(Run& run);
    /// Lifts the fingers that the game believes are down, puts down those that are, and says which devices are in use.
    void catch_up(Run& run);
    /// Keeps what the player types out of the run, and so out of its recording, unless the game takes text. It does
    /// while a text field has the focus, while a listener would hear `TextTyped`, and on the tick after it has read
    /// `Input::text`.
    void filter_text(const World& world);

    Controller controller_;
    /// What the next new tick gets.
    InputFrame pending_;
    /// The latest value of all that the player has moved.
    InputFrame held_;
    /// What the last tick was denied. It comes a tick late if that tick began to read text, or clicked on a field.
    std::string denied_text_;
    bool denied_with_click_ = false;
    /// Whether the game may believe in other input than the devices gave: after a rewind, a load or a script.
    bool skipped_ = true;
};

} // namespace reprise
