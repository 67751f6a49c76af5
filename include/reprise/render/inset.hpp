#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/core/math.hpp>

#include <memory>

namespace reprise {

class Canvas;
class Simulation;

/// How an `Inset` appears.
struct InsetStyle {
    Rect area{};               ///< Where on the screen; all of it if empty.
    Color tint{};              ///< Multiplies every pixel.
    Color background{0, 0, 0}; ///< Beneath the simulation's scenes.
};

/// Plays a second simulation within the picture of the first: a demo behind a menu, a replay in a corner. It belongs to
/// the presentation, so a draw callback captures it. It makes no sound.
class Inset {
public:
    /// `simulation` must stay where it is for as long as this lives, and have the assets of the one that shows it.
    explicit Inset(Simulation& simulation);
    ~Inset();

    /// Calls `step`, which should run one tick, as often as keeps pace with `Canvas::time`, and draws the result on the
    /// canvas's current layer. The first call catches up on ten seconds at most, and a later jump of the clock is
    /// skipped. A call from the second simulation's own draw callbacks does nothing.
    void draw(Canvas& canvas, FunctionRef<void()> step, const InsetStyle& style = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
