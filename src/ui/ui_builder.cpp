#include "ui/ui_builder.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/text/language.hpp>

#include "core/internal.hpp"
#include "ui/layout.hpp"
#include "ui/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace reprise::widgets {

float extent(float pixels, std::string_view name) {
    constexpr float largest = 1'000'000;
    if (pixels >= 0 && pixels <= largest) return std::round(pixels);
    fail("a widget's {} must be from 0 to {} pixels, not {}", name, largest, pixels);
}

void set_width(UiWidget& widget, float width) {
    widget.spec.asked.x = extent(width, "width");
    widget.fixed_width = widget.spec.asked.x > 0;
}

Align plain_align(Align align) {
    if (align == Align::start) return Align::left;
    return align == Align::end ? Align::right : align;
}

int checked_player(int player) {
    if (player >= 0 && player < max_players) return player;
    fail("widgets have no player {}: they count from 0 to {}", player, max_players - 1);
}

std::uint64_t subpage(std::uint64_t page, std::uint64_t id) { return (page + 1) * 0x9e3779b97f4a7c15 + id; }

std::uint64_t words_of(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char character : text) {
        const auto c = static_cast<unsigned char>(character);
        if (c > 127 || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) hash = subpage(hash, c);
    }
    return hash;
}

} // namespace reprise::widgets

namespace reprise::detail {

using namespace widgets;

namespace {

void write_fraction(std::string& letters, double fraction) {
    fmt::memory_buffer buffer;
    fmt::format_to(fmt::appender{buffer}, "{:.2f}", fraction);
    std::string_view digits{buffer.data(), buffer.size()};
    while (digits.ends_with('0')) digits.remove_suffix(1);
    if (digits.ends_with('.')) digits.remove_suffix(1);
    letters += digits == "-0" ? "0" : digits;
}

} // namespace

UiBuilder::UiBuilder(World& world, const WidgetUsed* used)
    : world_(world), theme_(theme_of(world)), pending_(scratch<PendingWidgets>(world)), used_(used) {}

void UiBuilder::run(World& world, void (*screen)(World&, Ui&), const WidgetUsed* used) {
    UiBuilder builder{world, used};
    // The count goes on from one of the scene's screens to the next.
    if (used && std::exchange(builder.pending_.use, world.event().id) != world.event().id) {
        builder.pending_.same_text_count = 0;
        builder.pending_.found = false;
    }
    const int first = builder.tree().size();
    Ui ui{world, builder};
    screen(world, ui);
    if (!used) lay_out(world, builder.pending_.tree, first);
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
    widget.spec.may_mirror = group.spec.may_mirror;
    widget.stacking.level = group.stacking.level;
    widget.stacking.hidden = group.stacking.hidden;
    widget.rows = {.number = group.rows.number, .list_rank = group.rows.list_rank, .remote = group.rows.remote};
    return widget;
}

UiWidget UiBuilder::start_group(WidgetKind kind, const GroupOptions& options) const {
    UiWidget group = start(kind);
    set_width(group, options.width);
    group.spec.asked.y = extent(options.height, "height");
    group.fixed_height = group.spec.asked.y > 0;
    if (!group.fixed_height) group.spec.asked.y = extent(options.min_height, "min_height");
    group.gap = extent(options.gap.value_or(theme_.gap), "gap");
    group.padding = extent(options.padding.value_or(kind == WidgetKind::panel ? theme_.panel_padding : 0), "padding");
    group.align = plain_align(options.align.value_or(group.parent == none ? side_of(options.anchor) : group.align));
    group.spec.anchor = options.anchor;
    group.spec.offset = options.offset;
    group.spec.within = options.within;
    group.spec.may_mirror = options.mirror.value_or(group.spec.may_mirror);
    if (options.player) group.player = checked_player(*options.player);
    if (!options.id.empty()) group.page = group.page * 31 + static_cast<std::uint64_t>(asset_id(options.id.view()));
    if (options.modal) {
        group.stacking.modal = true;
        group.stacking.level = WidgetLevel::modal;
        group.page = subpage(group.page, words_of("modal"));
    }
    if (kind == WidgetKind::list) {
        if (!group.fixed_height) fail("a list needs a height: ui.list({{.height = 60}}, ...)");
        group.focusable = options.focusable;
        group.spec.unit = Metrics{world_}.unit();
    }
    return group;
}

UiWidget UiBuilder::start_control(WidgetKind kind, const Caption& text, const ControlOptions& options) {
    UiWidget control = start(kind);
    set_width(control, options.width);
    control.text = store_text(text);
    control.tooltip = store_text(options.tooltip);
    control.enabled = control.enabled && options.enabled;
    control.focusable = options.focusable;
    control.first_focus = options.first_focus;
    if (options.icon) {
        const Pixels& pixels = world_.assets().get(options.icon);
        control.image = options.icon;
        control.source = Rect::at({}, Vec2(Vec2i{pixels.width, pixels.height}));
    }
    return control;
}

TextSpan UiBuilder::store_text(const Caption& caption) {
    std::string& letters = pending_.tree.letters;
    const std::size_t start = letters.size();
    bool is_rich = false;
    for (const Caption::Piece& piece : caption.pieces()) {
        switch (piece.kind) {
        case Caption::Piece::Kind::text: letters += piece.text; break;
        case Caption::Piece::Kind::whole: letters += fmt::format_int{piece.whole}.c_str(); break;
        case Caption::Piece::Kind::fraction: write_fraction(letters, piece.fraction); break;
        case Caption::Piece::Kind::rich:
            append_untranslated(letters, *piece.rich);
            is_rich = is_rich || !piece.rich->empty();
            break;
        }
    }
    return {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(letters.size() - start),
            is_rich ? store_rich_text(caption) : none};
}

int UiBuilder::store_rich_text(const Caption& caption) {
    std::vector<RichText>& texts = pending_.tree.rich_texts;
    const int index = pending_.rich_text_count++;
    if (std::cmp_equal(index, texts.size())) texts.emplace_back();
    RichText& whole = texts[index];
    if (caption.pieces().size() == 1) {
        whole = *caption.pieces().front().rich;
        return index;
    }
    // Each piece is a value, so that no string is read as markup.
    constexpr std::string_view places = "{a}{b}{c}{d}{e}{f}{g}{h}{i}{j}{k}{l}";
    static_assert(places.size() == 3 * Caption::max_pieces);
    whole = rich(places.substr(0, 3 * caption.pieces().size()));
    for (std::size_t at = 1; const Caption::Piece& piece : caption.pieces()) {
        const std::string_view name = places.substr(at, 1);
        switch (piece.kind) {
        case Caption::Piece::Kind::text: whole.with(name, piece.text); break;
        case Caption::Piece::Kind::whole: whole.with(name, piece.whole); break;
        case Caption::Piece::Kind::fraction: whole.with(name, piece.fraction); break;
        case Caption::Piece::Kind::rich: whole.with(name, *piece.rich); break;
        }
        at += 3;
    }
    return index;
}

int UiBuilder::store_drag_role(const DragRole& role) {
    pending_.tree.drag_roles.push_back(role);
    return static_cast<int>(pending_.tree.drag_roles.size()) - 1;
}

bool UiBuilder::in_row() const { return open_ != none && pending_.tree[open_].kind == WidgetKind::row; }

void UiBuilder::add(const UiWidget& widget) {
    pending_.tree.widgets.push_back(widget);
    pending_.tree.widgets.back().end = pending_.tree.size();
}

void UiBuilder::add_group(const UiWidget& group, Ui::Content content) {
    const int index = pending_.tree.size();
    add(group);
    open_ = index;
    content();
    open_ = group.parent;
    pending_.tree[index].end = pending_.tree.size();
}

const WidgetUsed* UiBuilder::use_of(const UiWidget& control) {
    if (!used_ || pending_.tree.key_of(control) != ControlKey::of(*used_)) return nullptr;
    const bool is_meant = pending_.same_text_count++ == used_->occurrence;
    pending_.found = pending_.found || is_meant;
    return is_meant && control.enabled ? used_ : nullptr;
}

bool UiBuilder::is_press(const WidgetUsed* used) {
    const bool pressed = used && (used->action == actions::click || used->action == actions::confirm);
    if (pressed) play_sound(world_, theme_.press_sound);
    return pressed;
}

} // namespace reprise::detail
