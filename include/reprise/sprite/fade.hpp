#pragma once

#include <reprise/core/math.hpp>
#include <reprise/core/name.hpp>

#include <map>

namespace reprise {

/// Fades the whole screen to a colour, sends `FadedOut`, and fades back in. It is ignored during another `FadeOut`.
/// If its scene is covered before it receives `FadedOut`, the screen clears, and fades again when the scene resumes.
///
///     world.send(rp::FadeOut{});
///     scene.on([](rp::World& world, const rp::FadedOut&) { world.go_to(Cave{}); });
struct FadeOut {
    Name reason{};        ///< Passed on to `FadedOut`, for a scene that fades for several reasons.
    float seconds = 0.3f; ///< Each way.
    Color color{0, 0, 0};
    bool stay = false; ///< The screen stays covered until a `FadeIn`.
};

/// Covers the screen with a colour at once, and fades from it.
struct FadeIn {
    float seconds = 0.3f;
    Color color{0, 0, 0};
};

/// The screen is covered: now is the time to change scenes. Each scene that gets input receives it.
struct FadedOut {
    Name reason{};
};

/// The screen is clear again.
struct FadedIn {};

/// Game-wide state: the fade under way.
struct Fade {
    /// The stages of a fade.
    enum class Phase { clear, closing, covered, opening };

    Phase phase = Phase::clear;
    float cover = 0; ///< From 0 to 1.
    FadeOut request{};

    // Internal state. A scene is identified by its position in the stack, from 1 at the bottom.
    int scene = 0;                    ///< The one that asked for the fade; 0 once it has gone.
    std::map<int, FadeOut> waiting{}; ///< For scenes that are covered.
};

} // namespace reprise
