#pragma once

#include "app/run.hpp"
#include "app/text_filter.hpp"

#include <reprise/app/controller.hpp>

namespace reprise {

/// The player's keyboard, mouse and gamepads, as a source. They count only while no other source has the controls.
class DeviceInput final : public InputSource {
public:
    explicit DeviceInput(const Game& game) : controller_(game) {}

    /// Queues an event. Its pointer is in logical pixels.
    void take(const Run& run, const DeviceEvent& event);

    void fill(Run& run, InputFrame& frame) override;
    void skip(Run& run) override;
    bool take_over(Run& run) override;

private:
    void read(Run& run);

    Controller controller_;
    TextFilter text_filter_;
    /// What the next new tick gets.
    InputFrame pending_;
    /// The latest value of all that the player has moved.
    InputFrame held_;
};

} // namespace reprise
