#include <reprise/ui/ui.hpp>

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/text/language.hpp>

#include "core/internal.hpp"
#include "ui/editing.hpp"
#include "ui/players.hpp"
#include "ui/ui_builder.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {

using namespace widgets;
using detail::UiBuilder;

namespace {

constexpr int steps_of_a_slider = 20;

/// From 0 to 1, whatever the numbers.
float fraction_of(double value, double min, double max) {
    const double fraction = max > min ? (value - min) / (max - min) : 0;
    return fraction > 0 ? static_cast<float>(std::min(fraction, 1.0)) : 0;
}

Rect whole_of(const World& world, Image image) {
    const Pixels& pixels = world.assets().get(image);
    return Rect::at({}, Vec2(Vec2i{pixels.width, pixels.height}));
}

void add_label(UiBuilder& builder, const TextStyle& style, const Caption& text, const LabelOptions& options) {
    UiWidget label = builder.start(WidgetKind::label);
    set_width(label, options.width);
    label.text = builder.store_text(text);
    label.tooltip = builder.store_text(options.tooltip);
    label.align = plain_align(options.align.value_or(label.align));
    label.style = style;
    label.style.color = label.enabled ? options.color.value_or(style.color) : builder.theme().disabled.text;
    if (options.font) label.style.font = options.font;
    if (options.size != 0) label.style.size = options.size;
    label.style.visible_graphemes = options.visible_graphemes;
    label.style.first_line = options.first_line;
    label.style.max_lines = options.max_lines;
    builder.add(label);
}

/// A slider's next value. Values count whole steps from the least, so that errors of rounding do not pile up.
double next_slider_value(double value, const SliderRange& range, double step, const WidgetUsed& used, bool mirrored) {
    constexpr double slack = 1e-3;
    const double steps = std::clamp<double>(std::isnan(value) ? range.low : value, range.low, range.high) - range.low;
    double next = std::round(used.along * (double{range.high} - range.low) / step);
    if (used.action == (mirrored ? actions::right : actions::left)) next = std::ceil(steps / step - slack) - 1;
    if (used.action == (mirrored ? actions::left : actions::right)) next = std::floor(steps / step + slack) + 1;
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
    UiWidget slider = builder.start_control(WidgetKind::slider, text, options);
    bool changed = false;
    if (const WidgetUsed* used = builder.use_of(slider); used && range.low < range.high) {
        double step = range.step > 0 ? range.step : (double{range.high} - range.low) / steps_of_a_slider;
        if constexpr (std::is_integral_v<Number>) step = std::max(std::round(step), 1.0);
        const bool mirrored = slider.spec.may_mirror && is_right_to_left(language(world));
        const auto next = static_cast<Number>(next_slider_value(value, range, step, *used, mirrored));
        changed = next != value;
        value = next;
        if (changed && used->action != actions::click) play_sound(world, builder.theme().move_sound);
    }
    slider.amount = fraction_of(value, range.low, range.high);
    builder.add(slider);
    return changed;
}

} // namespace

void Ui::column(const GroupOptions& options, Content content) {
    builder_.add_group(builder_.start_group(WidgetKind::column, options), content);
}
void Ui::row(const GroupOptions& options, Content content) {
    builder_.add_group(builder_.start_group(WidgetKind::row, options), content);
}
void Ui::panel(const GroupOptions& options, Content content) {
    builder_.add_group(builder_.start_group(WidgetKind::panel, options), content);
}
void Ui::list(const GroupOptions& options, Content content) {
    builder_.add_group(builder_.start_group(WidgetKind::list, options), content);
}

void Ui::grid(int columns, const GroupOptions& options, Content content) {
    constexpr int most_columns = 10'000;
    if (columns < 1 || columns > most_columns) fail("a grid has from 1 to {} columns, not {}", most_columns, columns);
    UiWidget grid = builder_.start_group(WidgetKind::grid, options);
    grid.spec.columns = columns;
    builder_.add_group(grid, content);
}

void Ui::space(float pixels) {
    UiWidget space = builder_.start(WidgetKind::space);
    (builder_.in_row() ? space.spec.asked.x : space.spec.asked.y) = extent(pixels, "space");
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
    picture.spec.flip_x = options.flip_x;
    picture.fixed_width = true;
    // A side of `fit` that is zero sets no limit.
    const Vec2 fitting = Vec2{extent(options.fit.x, "fit"), extent(options.fit.y, "fit")} / picture.source.size();
    float scale = options.scale;
    if (fitting.x > 0) scale = fitting.x;
    if (fitting.y > 0) scale = fitting.x > 0 ? std::min(fitting.x, fitting.y) : fitting.y;
    picture.spec.asked.x = extent(picture.source.width * scale, "width");
    picture.spec.asked.y = extent(picture.source.height * scale, "height");
    builder_.add(picture);
}

void Ui::bar(float value, float max, const BarOptions& options) {
    UiWidget bar = builder_.start(WidgetKind::bar);
    set_width(bar, options.width);
    bar.spec.asked.y = extent(options.height, "height");
    bar.text = builder_.store_text(options.text);
    bar.tooltip = builder_.store_text(options.tooltip);
    bar.amount = fraction_of(value, 0, max);
    bar.color = options.color.value_or(builder_.theme().accent);
    builder_.add(bar);
}

bool Ui::button(const Caption& text, const ControlOptions& options) {
    const UiWidget button = builder_.start_control(WidgetKind::button, text, options);
    builder_.add(button);
    return builder_.is_press(builder_.use_of(button));
}

bool Ui::card(const Caption& name, const ControlOptions& options, Content content) {
    UiWidget card = builder_.start_control(WidgetKind::card, name, options);
    card.fixed_height = false;
    card.gap = builder_.theme().gap;
    card.padding = std::round((builder_.theme().control_padding.x + builder_.theme().control_padding.y) / 2);
    const bool pressed = builder_.is_press(builder_.use_of(card));
    builder_.add_group(card, [&] {
        if (options.icon) picture(options.icon);
        content();
    });
    return pressed;
}

bool Ui::checkbox(const Caption& text, bool& value, const ControlOptions& options) {
    UiWidget checkbox = builder_.start_control(WidgetKind::checkbox, text, options);
    const bool pressed = builder_.is_press(builder_.use_of(checkbox));
    if (pressed) value = !value;
    checkbox.amount = value ? 1 : 0;
    builder_.add(checkbox);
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
    UiWidget control = builder_.start_control(WidgetKind::text_field, text, options);
    TextFieldResult result;
    if (const WidgetUsed* used = builder_.use_of(control)) {
        FocusState& focus = focus_of(world_.get<UiState>(), control.player);
        Selection selection = selection_of(focus, value);
        if (used->action == actions::up || used->action == actions::down) {
            const int step = used->action == actions::up ? 1 : -1;
            result.changed = cycle_character(value, selection.caret, step, field.max_length);
        } else {
            result.changed = type_into(value, selection, used->typed, field.max_length);
            for (const TextEdit edit : used->edits)
                result.changed |= apply_edit(world_, control, value, selection, edit);
            result.submitted = builder_.is_press(used);
        }
        set_selection(focus, selection);
    }
    control.value = builder_.store_text(value);
    control.placeholder = builder_.store_text(field.placeholder);
    builder_.add(control);
    return result;
}

std::optional<Rect> widget_area(const World& world, std::string_view text, std::optional<int> player) {
    if (player) checked_player(*player);
    WidgetTree spare;
    const WidgetTree& tree = current_widgets(world, spare);
    for (const UiWidget& widget : tree.widgets) {
        if (widget.stacking.hidden || (player && widget.player != *player)) continue;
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
