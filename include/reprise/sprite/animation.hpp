#pragma once

#include <reprise/core/name.hpp>

namespace reprise {

/// Plays a frame animation on the entity's `Sprite`:
///
///     Animation{"walk"}                             // a tag of its sheet, over and over
///     Animation{.tag = "die", .loop = false}
///     Animation{.first = 4, .last = 7, .fps = 12}   // frames of its sheet, or cells of its image
struct Animation {
    Name tag{};
    int first = 0;    ///< With no tag, it plays from this frame to `last`, backwards if that is the lower.
    int last = -1;    ///< Below zero is the final frame.
    float fps = 0;    ///< Frames a second. Zero takes the sheet's durations, or 10 for cells.
    bool loop = true; ///< Otherwise it stops on its last frame. A tag with a repeat count stops after that many.
    float speed = 1;  ///< Zero holds the frame.
    bool then_destroy = false; ///< Destroys the entity when it ends.

    // Playback position
    int step = 0;
    float elapsed = 0; ///< Seconds on this step.
    bool ended = false;

    /// Loops a tag. If that is the one that it has already, nothing changes, so this can be called on every tick.
    void play(Name new_tag) {
        if (new_tag != tag || !loop) *this = {.tag = new_tag, .fps = fps, .speed = speed};
    }
    /// Plays a tag once, from its start.
    void play_once(Name new_tag) { *this = {.tag = new_tag, .fps = fps, .loop = false, .speed = speed}; }
};

/// Sent to an entity when the last frame of its animation has been shown for its full time.
struct AnimationEnded {
    Name tag{};
};

} // namespace reprise
