#pragma once

#include <reprise/events/ticket.hpp>

#include <cstdint>
#include <string>

namespace reprise {

/// What the scenes below a pushed scene still do. By default they are drawn, but paused.
struct Below {
    bool drawn = true;
    bool ticks = false;
    bool gets_input = false;
};

/// A scene's time scale and pause state. A change takes effect on the next tick.
struct Clock {
    /// The time scale, from 0 to 64, for slow motion or fast-forward. It applies to `dt` and to delayed events.
    float scale = 1;
    /// Pauses the scene's systems and delayed events. It still receives other events.
    bool held = false;
    /// Holds it for this many ticks of the run: a hit-stop.
    Tick held_for = 0;
};

/// Which of `World`'s functions asked for a change.
enum class SceneChange : std::uint8_t { go_to, push, pop, reset_to };

/// Sent by `World::go_to`, `push`, `pop` and `reset_to`. It is applied at the tick's end, unless another request
/// outranks it.
struct SceneChangeRequested {
    SceneChange change = SceneChange::go_to;
    std::string scene{};
};

/// The first event of a run, before the first scene is entered. A game-wide listener may `go_to` another instead.
struct GameStarted {};

/// The first event of a scene.
struct SceneEntered {
    std::string scene{};
};

/// The scene is on top again, after a `pop`. The popped scene's result follows.
struct SceneResumed {
    std::string scene{};
};

/// The last event of a scene; its entities are still there.
struct SceneLeft {
    std::string scene{};
};

/// Send this to quit: it ends the run after this tick.
struct QuitRequested {};

} // namespace reprise
