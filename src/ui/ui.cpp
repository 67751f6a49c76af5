#include <reprise/ui/ui.hpp>

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

#include "core/internal.hpp"
#include "ui/editing.hpp"
#include "ui/layout.hpp"
#include "ui/players.hpp"
#include "ui/ui_builder.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {

using namespace widgets;
using detail::UiBuilder;

namespace {

constexpr float largest_extent = 1'000'000;
constexpr float plain_bar_height = 7;
constexpr int steps_of_a_slider = 20;

/// A size that the user gave, in whole pixels.
float extent(float pixels, std::string_view name) {
    if (pixels >= 0 && pixels <= largest_extent) return std::round(pixels);
    fail("a widget's {} must be from 0 to {} pixels, not {}", name, largest_extent, pixels);
}

int checked_player(int player) {
    if (player >= 0 && player < max_players) return player;
    fail("widgets have no player {}: they count from 0 to {}", player, max_players - 1);
}

void set_width(UiWidget& widget, float wanted, float fitting) {
    widget.fixed_width = extent(wanted, "width") > 0;
    widget.area.width = widget.fixed_width ? std::round(wanted) : fitting;
}

/// From 0 to 1, whatever the numbers.
float fraction_of(double value, double min, double max) {
    const double fraction = max > min ? (value - min) / (max - min) : 0;
    return fraction > 0 ? static_cast<float>(std::min(fraction, 1.0)) : 0;
}

Rect whole_of(const World& world, Image image) {
    const Pixels& pixels = world.assets().get(image);
    return Rect::at({}, Vec2(Vec2i{pixels.width, pixels.height}));
}

void add_group(UiBuilder& builder, WidgetKind kind, const GroupOptions& options, Ui::Content content) {
    const Theme& theme = builder.theme();
    UiWidget group = builder.start(kind);
    set_width(group, options.width, 0);
    group.area.height = extent(options.height, "height");
    group.fixed_height = group.area.height > 0;
    group.gap = extent(options.gap.value_or(theme.gap), "gap");
    group.padding = extent(options.padding.value_or(kind == WidgetKind::panel ? theme.panel_padding : 0), "padding");
    group.align = options.align.value_or(group.parent == none ? side_of(options.anchor) : group.align);
    group.focusable = kind == WidgetKind::list && options.focusable;
    if (options.player) group.player = checked_player(*options.player);
    if (!options.id.empty()) group.page = group.page * 31 + static_cast<std::uint64_t>(asset_id(options.id.view()));
    if (kind == WidgetKind::list && !group.fixed_height) fail("a list needs a height: ui.list({{.height = 60}}, ...)");
    builder.add_group(group, options, content);
}

void add_label(UiBuilder& builder, const TextStyle& style, const Caption& text, const LabelOptions& options) {
    UiWidget label = builder.start(WidgetKind::label);
    label.text = builder.store_text(text);
    label.tooltip = builder.store_text(options.tooltip);
    label.align = options.align.value_or(label.align);
    label.style = style;
    label.style.color = label.enabled ? options.color.value_or(style.color) : builder.theme().disabled.text;
    if (options.font) label.style.font = options.font;
    if (options.size != 0) label.style.size = options.size;
    const Vec2 size = builder.wrap_text(label, options.width > 0 ? options.width : builder.room());
    set_width(label, options.width, size.x);
    label.area.height = size.y;
    builder.add(label);
}

UiWidget start_control(UiBuilder& builder, WidgetKind kind, const Caption& text, const ControlOptions& options) {
    UiWidget control = builder.start(kind);
    control.text = builder.store_text(text);
    control.tooltip = builder.store_text(options.tooltip);
    control.enabled = control.enabled && options.enabled;
    control.focusable = options.focusable;
    control.first_focus = options.first_focus;
    return control;
}

/// Adds a control that shows its icon and its text on one line, and then a field of that width.
void add_control(const World& world, UiBuilder& builder, UiWidget control, const ControlOptions& options, float field) {
    const Theme& theme = builder.theme();
    if (options.icon) {
        control.image = options.icon;
        control.source = whole_of(world, options.icon);
    }
    const float before_field = field > 0 && control.text.size > 0 ? theme.control_padding.x : 0;
    const float beside_text = 2 * theme.control_padding.x + icon_room(control, theme) + before_field + field;
    const Vec2 text = builder.wrap_text(control, (options.width > 0 ? options.width : builder.room()) - beside_text);
    set_width(control, options.width, text.x + beside_text);
    control.area.height = std::max(text.y, control.source.height) + 2 * theme.control_padding.y;
    builder.add(control);
}

/// Whether the event, if any, is a press of this control; if so, it sounds.
bool is_press(World& world, const WidgetUsed* used) {
    const bool pressed = used && (used->action == actions::click || used->action == actions::confirm);
    if (pressed) play_sound(world, theme_of(world).press_sound);
    return pressed;
}

/// A slider's next value. Values count whole steps from the least, so that errors of rounding do not pile up.
double next_slider_value(double value, const SliderRange& range, double step, const WidgetUsed& used) {
    constexpr double slack = 1e-3;
    const double steps = std::clamp<double>(std::isnan(value) ? range.low : value, range.low, range.high) - range.low;
    double next = std::round(used.along * (double{range.high} - range.low) / step);
    if (used.action == actions::left) next = std::ceil(steps / step - slack) - 1;
    if (used.action == actions::right) next = std::floor(steps / step + slack) + 1;
    if (used.action == actions::click && used.along >= 1) return range.high;
    return std::clamp<double>(range.low + next * step, range.low, range.high);
}

template <class Number>
bool add_slider(World& world, UiBuilder& builder, const Caption& text, Number& value, const SliderRange& range,
                const ControlOptions& options) {
    constexpr float bound = 1e9;
    if (!(-bound <= range.low && range.low <= range.high && range.high <= bound && range.step >= 0 &&
          range.step <= 2 * bound)) {
        fail("a slider needs low <= high, both within a billion of 0, and a step of 0 or more; it has low {}, high {} "
             "and step {}",
             range.low, range.high, range.step);
    }
    UiWidget slider = start_control(builder, WidgetKind::slider, text, options);
    bool changed = false;
    if (const WidgetUsed* used = builder.use_of(slider); used && range.low < range.high) {
        double step = range.step > 0 ? range.step : (double{range.high} - range.low) / steps_of_a_slider;
        if constexpr (std::is_integral_v<Number>) step = std::max(std::round(step), 1.0);
        const auto next = static_cast<Number>(next_slider_value(value, range, step, *used));
        changed = next != value;
        value = next;
        if (changed && used->action != actions::click) play_sound(world, builder.theme().move_sound);
    }
    slider.amount = fraction_of(value, range.low, range.high);
    add_control(world, builder, slider, options, builder.theme().field_width);
    return changed;
}

} // namespace

void Ui::column(const GroupOptions& options, Content content) {
    add_group(builder_, WidgetKind::column, options, content);
}
void Ui::row(const GroupOptions& options, Content content) { add_group(builder_, WidgetKind::row, options, content); }
void Ui::panel(const GroupOptions& options, Content content) {
    add_group(builder_, WidgetKind::panel, options, content);
}
void Ui::list(const GroupOptions& options, Content content) { add_group(builder_, WidgetKind::list, options, content); }

void Ui::space(float pixels) {
    UiWidget space = builder_.start(WidgetKind::space);
    (builder_.in_row() ? space.area.width : space.area.height) = extent(pixels, "space");
    builder_.add(space);
}

void Ui::stretch() { builder_.add(builder_.start(WidgetKind::stretch)); }

void Ui::label(const Caption& text, const LabelOptions& options) {
    add_label(builder_, builder_.theme().text, text, options);
}
void Ui::title(const Caption& text, const LabelOptions& options) {
    add_label(builder_, builder_.theme().title, text, options);
}

void Ui::picture(Image image, const PictureOptions& options) {
    UiWidget picture = builder_.start(WidgetKind::picture);
    picture.tooltip = builder_.store_text(options.tooltip);
    picture.image = image;
    picture.source = options.source.empty() ? whole_of(world_, image) : options.source;
    picture.color = options.tint;
    picture.fixed_width = true;
    picture.area.width = extent(picture.source.width * options.scale, "width");
    picture.area.height = extent(picture.source.height * options.scale, "height");
    builder_.add(picture);
}

void Ui::bar(float value, float max, const BarOptions& options) {
    UiWidget bar = builder_.start(WidgetKind::bar);
    bar.text = builder_.store_text(options.text);
    bar.tooltip = builder_.store_text(options.tooltip);
    bar.amount = fraction_of(value, 0, max);
    bar.color = options.color.value_or(builder_.theme().accent);
    const Vec2 text = builder_.wrap_text(bar, options.width > 0 ? options.width : builder_.room());
    set_width(bar, options.width, std::max(builder_.theme().field_width, text.x + 2 * field_inset));
    bar.area.height = extent(options.height, "height");
    if (bar.area.height == 0) bar.area.height = bar.text.size > 0 ? text.y + 2 : plain_bar_height;
    builder_.add(bar);
}

bool Ui::button(const Caption& text, const ControlOptions& options) {
    const UiWidget button = start_control(builder_, WidgetKind::button, text, options);
    add_control(world_, builder_, button, options, 0);
    return is_press(world_, builder_.use_of(button));
}

bool Ui::card(const Caption& name, const ControlOptions& options, Content content) {
    UiWidget card = start_control(builder_, WidgetKind::card, name, options);
    set_width(card, options.width, 0);
    card.fixed_height = false;
    card.gap = builder_.theme().gap;
    card.padding = std::round((builder_.theme().control_padding.x + builder_.theme().control_padding.y) / 2);
    const bool pressed = is_press(world_, builder_.use_of(card));
    builder_.add_group(card, {}, [&] {
        if (options.icon) picture(options.icon);
        content();
    });
    return pressed;
}

bool Ui::checkbox(const Caption& text, bool& value, const ControlOptions& options) {
    UiWidget checkbox = start_control(builder_, WidgetKind::checkbox, text, options);
    const bool pressed = is_press(world_, builder_.use_of(checkbox));
    if (pressed) value = !value;
    checkbox.amount = value ? 1 : 0;
    add_control(world_, builder_, checkbox, options, checkbox_side(builder_.theme()));
    return pressed;
}

bool Ui::slider(const Caption& text, float& value, SliderRange range, const ControlOptions& options) {
    return add_slider(world_, builder_, text, value, range, options);
}

bool Ui::slider(const Caption& text, int& value, SliderRange range, const ControlOptions& options) {
    return add_slider(world_, builder_, text, value, range, options);
}

TextFieldResult Ui::text_field(const Caption& text, std::string& value, const TextFieldOptions& field,
                               const ControlOptions& options) {
    UiWidget control = start_control(builder_, WidgetKind::text_field, text, options);
    TextFieldResult result;
    if (const WidgetUsed* used = builder_.use_of(control)) {
        FocusState& focus = focus_of(builder_.state(), control.player);
        Selection selection = selection_of(focus, value);
        if (used->action == actions::up || used->action == actions::down) {
            const int step = used->action == actions::up ? 1 : -1;
            result.changed = cycle_character(value, selection.caret, step, field.max_length);
        } else {
            result.changed = type_into(value, selection, used->typed, field.max_length);
            for (const TextEdit edit : used->edits) result.changed |= apply_edit(world_, value, selection, edit);
            result.submitted = is_press(world_, used);
        }
        set_selection(focus, selection);
    }
    control.value = builder_.store_text(value);
    control.placeholder = builder_.store_text(field.placeholder);
    add_control(world_, builder_, control, options, builder_.theme().field_width);
    return result;
}

std::optional<Rect> widget_area(const World& world, std::string_view text, std::optional<int> player) {
    if (player) checked_player(*player);
    const WidgetTree& tree = world.get<UiState>().shown;
    for (const UiWidget& widget : tree.widgets) {
        if (player && widget.player != *player) continue;
        if (widget.text.size > 0 && tree.text(widget.text) == text) return widget.area;
    }
    return {};
}

std::string_view focused_widget(const World& world, int player) {
    const UiState& state = world.get<UiState>();
    const int focus = key_focus_of(state, checked_player(player)).focus;
    return focus == none ? std::string_view{} : state.shown.text(state.shown[focus].text);
}

bool pointer_on_widget(const World& world, int player) {
    return target_at(world, world.input(player).pointer(), player) != none;
}

} // namespace reprise
