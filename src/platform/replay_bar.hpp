#pragma once

#include <cstdint>
#include <optional>

// The bar under a replay in a page. Only the web defines these functions.
namespace reprise::replay_bar {

/// What the bar shows.
struct Status {
    std::uint64_t first = 0, last = 0, tick = 0;
    /// The tick that a seek is on its way to, or else `tick`.
    std::uint64_t target = 0;
    int ticks_per_second = 60;
    bool paused = false;
    /// Whether the inspector has the keys.
    bool inspecting = false;
    /// Whether all of the replay has run, and as it was recorded.
    bool matches = false;
    const char* errors = "";
    const char* warnings = "";
};

/// What the viewer did with it.
struct Request {
    enum class Kind : std::uint8_t { play, pause, seek, take_over };

    Kind kind = Kind::play;
    std::uint64_t tick = 0; ///< to seek
};

void show(const Status& status);
void hide();
/// The oldest that has not been taken.
std::optional<Request> next_request();

} // namespace reprise::replay_bar
