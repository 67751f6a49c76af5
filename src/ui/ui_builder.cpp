#include "ui/ui_builder.hpp"

#include <reprise/text/measure.hpp>

#include "ui/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace reprise::detail {

using namespace widgets;

namespace {

void write_fraction(std::string& letters, double fraction) {
    const std::size_t start = letters.size();
    fmt::format_to(std::back_inserter(letters), "{:.2f}", fraction);
    while (letters.back() == '0') letters.pop_back();
    if (letters.back() == '.') letters.pop_back();
    if (std::string_view{letters}.substr(start) == "-0") letters.erase(start, 1);
}

} // namespace

UiBuilder::UiBuilder(World& world, const WidgetUsed* used)
    : world_(world), theme_(theme_of(world)), pending_(scratch<PendingWidgets>(world)), used_(used),
      room_(world.screen_size().x - 2 * theme_.margin) {}

void UiBuilder::run(World& world, void (*screen)(World&, Ui&), const WidgetUsed* used) {
    UiBuilder builder{world, used};
    // The count goes on from one of the scene's screens to the next.
    if (used && std::exchange(builder.pending_.use, world.event().id) != world.event().id) {
        builder.pending_.same_text_count = 0;
        builder.pending_.found = false;
    }
    Ui ui{world, builder};
    screen(world, ui);
}

UiWidget UiBuilder::start(WidgetKind kind) const {
    UiWidget widget{.kind = kind, .parent = open_, .fixed_height = true, .style = theme_.text};
    if (open_ == none) return widget;
    const UiWidget& group = pending_.tree[open_];
    widget.list = group.kind == WidgetKind::list ? open_ : group.list;
    widget.page = group.page;
    widget.player = group.player;
    widget.align = group.align;
    widget.enabled = group.enabled;
    return widget;
}

TextSpan UiBuilder::store_text(const Caption& caption) {
    std::string& letters = pending_.tree.letters;
    const std::size_t start = letters.size();
    for (const Caption::Piece& piece : caption.pieces()) {
        switch (piece.kind) {
        case Caption::Piece::Kind::text: letters += piece.text; break;
        case Caption::Piece::Kind::whole: fmt::format_to(std::back_inserter(letters), "{}", piece.whole); break;
        case Caption::Piece::Kind::fraction: write_fraction(letters, piece.fraction); break;
        case Caption::Piece::Kind::rich: letters += piece.rich->pattern(); break;
        }
    }
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(letters.size() - start)};
}

bool UiBuilder::in_row() const { return open_ != none && pending_.tree[open_].kind == WidgetKind::row; }

Vec2 UiBuilder::wrap_text(UiWidget& widget, float width) const {
    widget.style.wrap_width = std::max(width, 1.0f);
    return measure_text(world_.assets(), pending_.tree.text(widget.text), widget.style);
}

int UiBuilder::append(const UiWidget& widget) {
    const int index = pending_.tree.size();
    pending_.tree.widgets.push_back(widget);
    pending_.tree[index].end = index + 1;
    return index;
}

void UiBuilder::place_loose(int index) {
    const Vec2 size = pending_.tree[index].area.size();
    place(pending_.tree, index, Rect::at({theme_.margin, theme_.margin + pending_.loose_height}, size));
    pending_.loose_height += size.y + theme_.gap;
}

void UiBuilder::add(const UiWidget& widget) {
    const int index = append(widget);
    if (open_ == none) place_loose(index);
}

void UiBuilder::add_group(const UiWidget& group, const GroupOptions& options, Ui::Content content) {
    const int index = append(group);
    const bool is_confined = open_ == none && !options.within.empty();
    const float offered = is_confined ? options.within.width - 2 * theme_.margin : room_;
    const float outer_room = std::exchange(room_, inner_width(group, group.fixed_width ? group.area.width : offered));
    open_ = index;
    content();
    open_ = group.parent;
    room_ = outer_room;

    WidgetTree& tree = pending_.tree;
    tree[index].end = tree.size();
    fit_group(tree, index);
    if (open_ != none) return;
    if (group.is_control()) {
        place_loose(index);
    } else {
        place(tree, index, anchored(tree[index].area.size(), options, world_.screen_size(), theme_.margin));
    }
}

const WidgetUsed* UiBuilder::use_of(const UiWidget& control) {
    if (!used_ || pending_.tree.text(control.text) != used_->widget) return nullptr;
    if (control.player != used_->owner.value_or(everyone)) return nullptr;
    const bool is_meant = pending_.same_text_count++ == used_->occurrence;
    pending_.found = pending_.found || is_meant;
    return is_meant && control.enabled ? used_ : nullptr;
}

} // namespace reprise::detail
