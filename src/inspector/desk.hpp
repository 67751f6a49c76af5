#pragma once

#include "inspector/playback.hpp"

#include <reprise/assets/assets.hpp>

#include <optional>
#include <string>

namespace reprise::inspector {

/// What the views share: the run, and what is selected in it.
struct Desk {
    Playback playback;
    Entity entity{};
    /// Whether the list of entities has yet to scroll to it.
    bool reveal_entity = false;
    std::optional<LoggedEvent> event{};
    bool reveal_event = false;
    /// Why the last edit was refused.
    std::string refusal{};

    const Assets& assets() const { return playback.simulation().world().assets(); }

    void select(Entity chosen) {
        entity = chosen;
        reveal_entity = true;
    }
    void select(const LoggedEvent& chosen) {
        event = chosen;
        reveal_event = true;
    }
    void take_over() {
        if (!playback.can_take_over()) return;
        playback.take_over();
        // The ids of the dropped events will be given out again.
        if (event && event->tick >= playback.tick()) event.reset();
    }
};

} // namespace reprise::inspector
