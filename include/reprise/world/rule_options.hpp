#pragma once

#include <reprise/core/name.hpp>

#include <cstdint>

namespace reprise {

/// The steps of a tick that run systems, in order. Undelayed events are delivered after each.
enum class Stage : std::uint8_t {
    input,   ///< before this tick's presses are sent and its due events delivered; also runs while the clock is held
    update,  ///< a game's own systems
    physics, ///< the solver; its contact events follow
    late,    ///< after physics: cameras, animation
    settle,  ///< runs again for as long as its events destroy entities
};

/// The second argument of `Rules::on`, `each` and `system`.
struct RuleOptions {
    /// For `World::pause`. Several rules may share one.
    Name name{};
    /// A higher one runs earlier; equals run in order of registration.
    int priority = 0;
    /// For a system.
    Stage stage = Stage::update;
};

} // namespace reprise
