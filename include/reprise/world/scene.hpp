#pragma once

#include <reprise/events/ticket.hpp>

#include <cstdint>
#include <string>

namespace reprise {

/// What a pushed scene lets the scenes below it do. By default they are a frozen picture.
struct Below {
    bool drawn = true;
    bool ticks = false;
    bool gets_input = false;
};

/// The pace of a scene. A change counts from the next tick.
struct Clock {
    /// Multiplies `dt`, and how fast delays run out; from 0 to 64.
    float scale = 1;
    /// While held, the scene's systems do not run and its delays stand still. It still receives events.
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

/// Ends the run after this tick.
struct QuitRequested {};

} // namespace reprise
