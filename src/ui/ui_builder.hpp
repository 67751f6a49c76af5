#pragma once

#include "ui/state.hpp"

namespace reprise::detail {

/// One call of a screen's function. It adds widgets to the scene's pending widgets and, if it is for a `WidgetUsed`,
/// tells which of them was used.
class UiBuilder {
public:
    /// Adds what `screen` describes to the pending widgets, and lets the control that was `used` act, if any.
    static void run(World& world, void (*screen)(World&, Ui&), const WidgetUsed* used = nullptr);

    const Theme& theme() const { return theme_; }
    widgets::UiState& state() { return world_.get<widgets::UiState>(); }

    /// A widget that has what it inherits from the open group.
    widgets::UiWidget start(widgets::WidgetKind kind) const;
    widgets::TextSpan store_text(const Caption& caption);
    /// The width that the open group has room for.
    float room() const { return room_; }
    bool in_row() const;
    /// Measures a widget's text, which wraps at `width`.
    Vec2 wrap_text(widgets::UiWidget& widget, float width) const;

    /// Adds a widget whose size is known.
    void add(const widgets::UiWidget& widget);
    /// Adds a group around what `content` adds.
    void add_group(const widgets::UiWidget& group, const GroupOptions& options, Ui::Content content);
    /// The event, if it is for this control; otherwise null. Call it once for each control.
    const WidgetUsed* use_of(const widgets::UiWidget& control);

private:
    UiBuilder(World& world, const WidgetUsed* used);
    int append(const widgets::UiWidget& widget);
    void place_loose(int index);

    World& world_;
    const Theme& theme_;
    widgets::PendingWidgets& pending_;
    const WidgetUsed* used_;
    int open_ = widgets::none;
    float room_;
};

} // namespace reprise::detail
