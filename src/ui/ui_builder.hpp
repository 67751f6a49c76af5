#pragma once

#include "ui/state.hpp"

#include <utility>

namespace reprise::detail {

/// One call of a screen's function. It adds widgets to the scene's pending widgets and, if it is for a `WidgetUsed`,
/// tells which of them was used.
class UiBuilder {
public:
    /// Adds what `screen` describes to the pending widgets. If a control was `used`, it acts; otherwise they are laid
    /// out.
    static void run(World& world, void (*screen)(World&, Ui&), const WidgetUsed* used = nullptr);

    const Theme& theme() const { return theme_; }
    const widgets::UiState& state() const { return std::as_const(world_).get<widgets::UiState>(); }
    const widgets::WidgetTree& tree() const { return pending_.tree; }
    /// The event that this call is for, or null.
    const WidgetUsed* used() const { return used_; }

    /// A widget that has what it inherits from the open group.
    widgets::UiWidget start(widgets::WidgetKind kind) const;
    /// The same, with a group's options.
    widgets::UiWidget start_group(widgets::WidgetKind kind, const GroupOptions& options) const;
    /// The same, with a control's text and options.
    widgets::UiWidget start_control(widgets::WidgetKind kind, const Caption& text, const ControlOptions& options);
    widgets::TextSpan store_text(const Caption& caption);
    int store_drag_role(const widgets::DragRole& role);
    bool in_row() const;

    void add(const widgets::UiWidget& widget);
    /// Adds a group around what `content` adds.
    void add_group(const widgets::UiWidget& group, Ui::Content content);
    /// The event, if it is for this control; otherwise null. Call it once for each control.
    const WidgetUsed* use_of(const widgets::UiWidget& control);
    /// Whether the event, if any, is a press; if so, it sounds.
    bool is_press(const WidgetUsed* used);

private:
    UiBuilder(World& world, const WidgetUsed* used);
    int store_rich_text(const Caption& caption);

    World& world_;
    const Theme& theme_;
    widgets::PendingWidgets& pending_;
    const WidgetUsed* used_;
    int open_ = widgets::none;
};

} // namespace reprise::detail

namespace reprise::widgets {

/// A size that the user gave, in whole pixels. Throws an `Error` that names it if it makes no sense.
float extent(float pixels, std::string_view name);
void set_width(UiWidget& widget, float width);
/// `start` and `end` are what `left` and `right` mean to widgets anyway.
Align plain_align(Align align);
int checked_player(int player);
/// One of the pages within `page`. The focus and scrolling do not carry over from one page to another.
std::uint64_t subpage(std::uint64_t page, std::uint64_t id);
/// A hash of a text without its digits, punctuation and spaces, which stays the same while its numbers change.
std::uint64_t words_of(std::string_view text);

} // namespace reprise::widgets
