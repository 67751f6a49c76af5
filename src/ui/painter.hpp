#pragma once

#include "ui/metrics.hpp"

namespace reprise::widgets {

/// Draws the shapes that widgets are made of, as pixel art or rounded, at a theme's scale.
class Painter {
public:
    Painter(const World& world, Canvas& canvas);

    /// The width of a border.
    float edge() const { return edge_; }

    void box(const Look& look, Rect area);
    /// A control's box. One that `is_lit` has a heavier border, if the theme is rounded.
    void control_box(const Look& look, Rect area, bool is_lit, bool is_raised);
    /// The outline of the focus, inside `area`.
    void ring(Rect area, Color color);
    /// A flat colour inside a box.
    void block(Rect area, Color color);
    /// Fills a well from the left, or from the right. It looks empty or full only if it is.
    void progress_bar(Rect area, float amount, Color color, bool from_right);
    void checkbox(Rect area, bool checked, Color color);
    void knob(Rect area, Color color);
    /// A triangle that points down.
    void arrow(Rect area, Color color);
    /// Draws a caption in the middle of the area's height.
    void text(const WidgetTree& tree, TextSpan caption, Rect area, TextStyle style, Align align);

private:
    void border(Rect area, Color color, float width);

    const World& world_;
    Canvas& canvas_;
    const Theme& theme_;
    Metrics metrics_{world_};
    float radius_;
    float edge_;
};

/// Draws what is in a text field's box: its text or placeholder and, if it has the focus, its caret and selection.
void draw_field_text(const World& world, Canvas& canvas, const WidgetTree& tree, int index, Rect inside);

} // namespace reprise::widgets
