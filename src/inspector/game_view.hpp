#pragma once

#include "inspector/views.hpp"

#include <reprise/render/presenter.hpp>

namespace reprise::inspector {

/// The game's picture, in which a click picks an entity.
class GameView {
public:
    GameView(ViewContext& context, Presenter& presenter, const ScreenOptions& screen)
        : context_(context), presenter_(presenter), screen_(screen) {}

    /// Draws the game into `area` of the drawable, or into all of it if that is empty. While someone watches the run,
    /// an error in the game's drawing is shown instead of thrown.
    void show(Vec2i drawable, Rect area, float fraction);
    /// Fills the current window, which lies over `area`, with the selection and takes the clicks there. `scale` is
    /// the drawable's pixels to one of ImGui's.
    void draw(Rect area, float scale, bool picking);

    Vec2i size() const { return screen_.size; }
    RenderStats stats() const { return presenter_.stats(); }
    /// What composing and submitting a frame has taken of late.
    double seconds() const { return seconds_; }

private:
    void draw_selection(Rect picture, bool picking);
    void pick(Vec2 point);

    ViewContext& context_;
    Presenter& presenter_;
    ScreenOptions screen_;
    double seconds_ = 0;
    std::string error_;
};

} // namespace reprise::inspector
