#include <reprise/text/measure.hpp>

#include "ui/editing.hpp"
#include "ui/layout.hpp"
#include "ui/players.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::widgets {
namespace {

constexpr Tick caret_blink = 30;
constexpr float selection_strength = 0.45f;
constexpr Color top_light{255, 255, 255, 28};

class WidgetRenderer {
public:
    WidgetRenderer(const World& world, Canvas& canvas)
        : world_(world), canvas_(canvas), theme_(theme_of(world)), state_(world.get<UiState>()), tree_(state_.shown),
          live_(detail::gets_input(world)) {}

    void draw() {
        for (int index = 0; index < tree_.size(); ++index) {
            if (visible_area(tree_, index).empty()) continue;
            const Canvas::Scope scope{canvas_};
            if (tree_[index].list != none) canvas_.clip(visible_area(tree_, tree_[index].list));
            draw_widget(index);
        }
        each_focus(state_, [&](const FocusState& focus) {
            if (live_ && focus.explained != none && world_.run_tick() > focus.tooltip_due)
                draw_tooltip(focus.explained);
        });
    }

private:
    void draw_widget(int index) {
        const UiWidget& widget = tree_[index];
        const Look look = look_of(index);
        if (widget.is_control()) draw_control_box(index, look);
        switch (widget.kind) {
        case WidgetKind::panel: box(theme_.panel, widget.area); break;
        case WidgetKind::list: draw_scroll_bar(index); break;
        case WidgetKind::label: text(tree_.text(widget.text), widget.area, widget.style, widget.align); break;
        case WidgetKind::picture: picture(widget, widget.area); break;
        case WidgetKind::bar: draw_bar(widget); break;
        case WidgetKind::button: draw_caption(widget, look, widget.align); break;
        case WidgetKind::checkbox: draw_checkbox(widget, look); break;
        case WidgetKind::slider: draw_slider(widget, look); break;
        case WidgetKind::text_field: draw_text_field(index, look); break;
        default: break;
        }
    }

    bool is_lit(int index) const {
        const UiWidget& widget = tree_[index];
        const FocusState& focus = focus_of(state_, widget.player);
        if (!live_) return false;
        if (index == focus.focus) return !focus.on_shared;
        if (!widget.is_control() || widget.focusable || !focus.pointing) return false;
        const Vec2 pointer = pointer_of(state_, focus.pointed_by).pointer;
        return widget.area.contains(pointer) && solid_at(tree_, pointer) == index;
    }

    Look look_of(int index) const {
        const UiWidget& widget = tree_[index];
        const FocusState& focus = focus_of(state_, widget.player);
        if (!widget.enabled) return theme_.disabled;
        if (index == focus.pressed && world_.run_tick() <= focus.pressed_until) return theme_.pressed;
        if (!is_lit(index)) return theme_.control;
        Look look = theme_.focused;
        if (widget.player != everyone) look.border = color_of_player(theme_, widget.player);
        return look;
    }

    Color accent_of(const UiWidget& control) const { return control.enabled ? theme_.accent : theme_.disabled.text; }

    /// An outline without its corner pixels, which makes a box look rounded.
    void border(Rect area, Color color) {
        canvas_.rect({area.x + 1, area.y, area.width - 2, 1}, color);
        canvas_.rect({area.x + 1, area.bottom() - 1, area.width - 2, 1}, color);
        canvas_.rect({area.x, area.y + 1, 1, area.height - 2}, color);
        canvas_.rect({area.right() - 1, area.y + 1, 1, area.height - 2}, color);
    }

    void box(const Look& look, Rect area) {
        if (look.image.image) return canvas_.nine_slice(look.image, area);
        canvas_.rect(area.grown(-1), look.fill);
        border(area, look.border);
    }

    /// A flat colour with a lighter top edge.
    void block(Rect area, Color color) {
        canvas_.rect(area, color);
        canvas_.rect({area.x, area.y, area.width, 1}, lerp(color, Color{.a = color.a}, 0.35f));
    }

    /// Draws text in the middle of the area's height.
    void text(std::string_view characters, Rect area, TextStyle style, Align align) {
        style.align = align;
        style.vertical_align = VerticalAlign::top;
        const Vec2 size = measure_text(world_.assets(), characters, style);
        canvas_.text(characters, {aligned_x(area, 0, align), area.y + std::floor((area.height - size.y) / 2)}, style);
    }

    void picture(const UiWidget& widget, Rect area) {
        const Color tint = widget.color.faded(widget.enabled ? 1 : 0.4f);
        canvas_.image(widget.image, area.position(),
                      {.source = widget.source, .size = area.size(), .origin = {}, .tint = tint});
    }

    void draw_control_box(int index, const Look& look) {
        const UiWidget& control = tree_[index];
        box(look, control.area);
        if (!control.enabled && is_lit(index)) border(control.area, theme_.disabled.text);
        if (control.enabled && !look.image.image) {
            const Rect inside = control.area.grown(-1);
            canvas_.rect({inside.x, inside.y, inside.width, 1}, top_light.faded(look.fill.a / 255.0f));
        }
    }

    /// A control's icon and text.
    void draw_caption(const UiWidget& control, const Look& look, Align align) {
        const std::string_view characters = tree_.text(control.text);
        const Rect face = content_area(control, theme_);
        const float icon = icon_room(control, theme_);
        const float width = measure_text(world_.assets(), characters, control.style).x;
        const float x = aligned_x(face, icon + width, align);
        if (control.image) {
            const float y = face.y + std::floor((face.height - control.source.height) / 2);
            picture(control, Rect::at({x, y}, control.source.size()));
        }
        TextStyle style = control.style;
        style.color = look.text;
        text(characters, {x + icon, face.y, width, face.height}, style, align);
    }

    /// Fills a well from the left. It looks empty or full only if it is.
    void progress_bar(Rect area, float amount, Color color) {
        box(theme_.well, area);
        Rect filled = area.grown(-1);
        if (amount <= 0 || filled.empty()) return;
        if (amount < 1) filled.width = std::max(std::min(std::round(filled.width * amount), filled.width - 1), 1.0f);
        block(filled, color);
    }

    void draw_bar(const UiWidget& bar) {
        progress_bar(bar.area, bar.amount, bar.color);
        TextStyle style = bar.style;
        // The text lies on both the light and the dark part.
        style.outline = theme_.well.fill;
        style.shadow.a = 0;
        style.color = theme_.well.text;
        text(tree_.text(bar.text), bar.area, style, Align::center);
    }

    void draw_checkbox(const UiWidget& checkbox, const Look& look) {
        draw_caption(checkbox, look, Align::left);
        const Rect field = field_of(checkbox, theme_);
        box(theme_.well, field);
        if (checkbox.amount > 0) block(field.grown(-scaled(2, theme_)), accent_of(checkbox));
    }

    void draw_slider(const UiWidget& slider, const Look& look) {
        draw_caption(slider, look, Align::left);
        const Rect field = field_of(slider, theme_);
        const float middle = field.y + std::floor(field.height / 2);
        const float track = scaled(5, theme_);
        progress_bar({field.x, middle - std::floor(track / 2), field.width, track}, slider.amount, accent_of(slider));
        const Vec2 knob = knob_size(theme_);
        const float x = field.x + std::round((field.width - knob.x) * slider.amount);
        box({.fill = look.text, .border = theme_.well.fill}, Rect::at({x, middle - std::floor(knob.y / 2)}, knob));
    }

    void draw_text_field(int index, const Look& look) {
        const UiWidget& field = tree_[index];
        draw_caption(field, look, Align::left);
        const Rect well = field_of(field, theme_);
        box(theme_.well, Rect::around(well.center(), well.size() + Vec2{0, 2}));

        const Canvas::Scope scope{canvas_};
        canvas_.clip({well.x + 1, well.y, well.width - 2, well.height});
        const FocusState& focus = focus_of(state_, field.player);
        const std::string_view value = tree_.text(field.value);
        const std::string_view composition = index == focus.focus && field.enabled ? composition_for(focus) : "";
        if (index == focus.focus && (focus.editing || !composition.empty())) {
            draw_edited_text(field, focus, composition);
        } else {
            draw_field_text(field, value, well.x + field_inset);
        }
    }

    std::string_view composition_for(const FocusState& focus) const {
        for (int player = 0; player < max_players; ++player) {
            const std::string_view composition = world_.input(player).composition();
            if (!composition.empty() && &key_focus_of(state_, player) == &focus) return composition;
        }
        return {};
    }

    void draw_field_text(const UiWidget& field, std::string_view value, float x) {
        const Rect well = field_of(field, theme_);
        TextStyle style = field.style;
        style.wrap_width = 0;
        style.color = value.empty() || !field.enabled ? theme_.disabled.text : theme_.well.text;
        text(value.empty() ? tree_.text(field.placeholder) : value, {x, well.y, 0, well.height}, style, Align::left);
    }

    /// A composition stands where it will be typed, which is in place of the selection.
    void draw_edited_text(const UiWidget& field, const FocusState& focus, std::string_view composition) {
        std::string value{tree_.text(field.value)};
        Selection selection = focus.editing ? selection_of(focus, value) : Selection{static_cast<int>(value.size())};
        const int composed_from = selection.start();
        const bool composes = type_into(value, selection, composition, std::numeric_limits<int>::max());

        const Rect well = field_of(field, theme_);
        const float scroll = scroll_to_caret(world_, field, value, selection.caret, focus.text_scroll);
        const float start = well.x + field_inset - scroll;
        const auto between = [&](int from, int to, float y, float height) {
            const float left = caret_offset(world_, field, value, from);
            return Rect{start + left - 1, y, caret_offset(world_, field, value, to) - left + 1, height};
        };
        if (!selection.empty()) {
            canvas_.rect(between(selection.start(), selection.end(), well.y + 1, well.height - 2),
                         lerp(theme_.well.fill, theme_.accent, selection_strength));
        }
        draw_field_text(field, value, start);
        if (composes) canvas_.rect(between(composed_from, selection.caret, well.bottom() - 1, 1), theme_.well.text);
        if ((world_.run_tick() - focus.caret_moved) / caret_blink % 2 == 0) {
            canvas_.rect(between(selection.caret, selection.caret, well.y + 1, well.height - 2), theme_.accent);
        }
    }

    void draw_scroll_bar(int index) {
        const UiWidget& list = tree_[index];
        if (max_scroll(list) <= 0) return;
        box(theme_.well, scroll_track(list));
        bool is_active = is_lit(index);
        each_pointer(state_, [&](const PointerState& pointer) { is_active = is_active || pointer.dragged == index; });
        block(scroll_thumb(list).grown(-1), is_active ? theme_.accent : theme_.control.text);
    }

    /// The outermost group around a widget that has the same owner.
    int menu_of(int index) const {
        const int parent = tree_[index].parent;
        return parent != none && tree_[parent].player == tree_[index].player ? menu_of(parent) : index;
    }

    /// Beside a widget that is in a column, so as not to hide the next one; otherwise below it, or else above.
    Rect tooltip_area(int index, Vec2 size) const {
        const Rect screen = Rect::at({}, world_.screen_size()).grown(-1);
        Rect target = visible_area(tree_, index);
        const int parent = tree_[index].parent;
        const float gap = theme_.gap;
        const bool in_column = parent != none && tree_[parent].kind != WidgetKind::row;
        if (tree_[index].player != everyone) {
            // Beside one player's menu is another's, so it goes below or above the whole menu if there is room.
            const Rect menu = visible_area(tree_, menu_of(index));
            if (std::max(screen.bottom() - menu.bottom(), menu.y - screen.y) >= gap + size.y) target = menu;
        } else if (in_column && target.right() + gap + size.x <= screen.right()) {
            return slid_into(Rect::at({target.right() + gap, target.y}, size), screen);
        }
        const bool fits_below = target.bottom() + gap + size.y <= screen.bottom();
        const float y = fits_below ? target.bottom() + gap : target.y - gap - size.y;
        return slid_into(Rect::at({aligned_x(target, size.x, Align::center), y}, size), screen);
    }

    void draw_tooltip(int index) {
        if (visible_area(tree_, index).empty()) return;
        const std::string_view characters = tree_.text(tree_[index].tooltip);
        TextStyle style = theme_.text;
        style.color = theme_.tooltip.text;
        style.wrap_width = theme_.tooltip_width;
        const Vec2 size = measure_text(world_.assets(), characters, style);
        const Rect area = tooltip_area(index, size + theme_.control_padding * 2);
        box(theme_.tooltip, area);
        text(characters, Rect::at(area.position() + theme_.control_padding, size), style, Align::left);
    }

    const World& world_;
    Canvas& canvas_;
    const Theme& theme_;
    const UiState& state_;
    const WidgetTree& tree_;
    bool live_; ///< Whether the scene gets input.
};

} // namespace

void draw_widgets(const World& world, Canvas& canvas) {
    if (world.get<UiState>().shown.widgets.empty()) return;
    canvas.set_space(Space::screen);
    canvas.set_layer(ui_layer);
    WidgetRenderer{world, canvas}.draw();
}

} // namespace reprise::widgets
