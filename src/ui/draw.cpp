#include "ui/carrying.hpp"
#include "ui/layout.hpp"
#include "ui/metrics.hpp"
#include "ui/painter.hpp"
#include "ui/players.hpp"
#include "ui/scrolling.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::widgets {
namespace {

class WidgetRenderer {
public:
    WidgetRenderer(const World& world, Canvas& canvas, const WidgetTree& tree)
        : world_(world), canvas_(canvas), paint_(world, canvas), theme_(theme_of(world)), state_(world.get<UiState>()),
          tree_(tree), live_(detail::gets_input(world)) {}

    void draw() {
        for (const WidgetLevel level : {WidgetLevel::normal, WidgetLevel::modal, WidgetLevel::popup}) draw_level(level);
        if (!live_) return;
        for (const Carry& carry : state_.carries) draw_carried(carry);
        each_focus(state_, [&](const FocusState& focus) {
            if (focus.explained != none && world_.run_tick() > focus.tooltip_due) draw_tooltip(focus.explained);
        });
    }

private:
    void draw_level(WidgetLevel level) {
        for (int index = 0; index < tree_.size(); ++index) {
            const UiWidget& widget = tree_[index];
            if (widget.stacking.level != level || visible_area(tree_, index).empty()) continue;
            const Canvas::Scope scope{canvas_};
            if (widget.list != none) canvas_.clip(view_of(widget.list));
            if (widget.is_control()) {
                draw_control(index);
            } else if (widget.kind == WidgetKind::list) {
                draw_list(index);
            } else {
                draw_display(widget);
            }
            // What is in a slot goes with the player who carries it.
            if (live_ && is_carried(state_, index)) index = widget.end - 1;
        }
    }

    /// A popup's choices keep clear of its border.
    Rect view_of(int list) const {
        const Rect area = visible_area(tree_, list);
        return tree_[list].stacking.level == WidgetLevel::popup ? area.grown(-tree_[list].padding) : area;
    }

    void draw_display(const UiWidget& widget) {
        switch (widget.kind) {
        case WidgetKind::panel: return paint_.box(theme_.panel, widget.area);
        case WidgetKind::label:
            return paint_.text(tree_, widget.text, widget.area, widget.style, mirror_in(widget, widget.align));
        case WidgetKind::picture: return picture(widget, widget.area);
        case WidgetKind::bar: return draw_bar(widget);
        default: return;
        }
    }

    void draw_control(int index) {
        const UiWidget& control = tree_[index];
        Look look = look_of(index);
        const bool lit = is_lit(index);
        if (control.kind == WidgetKind::hotspot) {
            if (lit && control.feedback) paint_.ring(control.area, control.enabled ? look.border : look.text);
        } else if (control.kind != WidgetKind::choice || lit) {
            paint_.control_box(look, control.area, lit, control.enabled);
            if (!control.enabled && lit) paint_.ring(control.area, theme_.disabled.text);
        }
        if (control.drag_role != none && control.feedback && live_) draw_drop_target(index);
        switch (control.kind) {
        case WidgetKind::choice:
            if (control.amount > 0) look.text = accent_of(control);
            [[fallthrough]];
        case WidgetKind::button: return draw_caption(control, look, control.align);
        case WidgetKind::tab: return draw_tab(control, look);
        case WidgetKind::checkbox: return draw_checkbox(control, look);
        case WidgetKind::slider: return draw_slider(control, look);
        case WidgetKind::dropdown: return draw_dropdown(control, look);
        case WidgetKind::text_field:
            draw_caption(control, look, Align::left);
            return draw_field_text(world_, canvas_, tree_, index, draw_well(control));
        default: return;
        }
    }

    bool is_lit(int index) const {
        const UiWidget& widget = tree_[index];
        const FocusState& focus = focus_of(state_, widget.player);
        if (!live_ || widget.stacking.blocked) return false;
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
        if (is_lit(index)) return focused_look(widget.player);
        return widget.kind == WidgetKind::item_slot ? theme_.well : theme_.control;
    }

    Look focused_look(int owner) const {
        Look look = theme_.focused;
        if (owner != everyone) look.border = color_of_player(theme_, owner);
        return look;
    }

    Color accent_of(const UiWidget& control) const { return control.enabled ? theme_.accent : theme_.disabled.text; }

    void picture(const UiWidget& widget, Rect area) {
        const Color tint = widget.color.faded(widget.enabled ? 1 : 0.4f);
        canvas_.image(
            widget.image, area.position(),
            {.source = widget.source, .size = area.size(), .origin = {}, .tint = tint, .flip_x = widget.spec.flip_x});
    }

    /// A control's icon and text.
    void draw_caption(const UiWidget& control, const Look& look, Align align) {
        const Rect face = metrics_.content_area(control);
        const float icon = metrics_.icon_room(control);
        const float width = measure_caption(world_, tree_, control.text, control.style).x;
        const float x = aligned_x(face, icon + width, align);
        if (control.image) {
            const float y = face.y + std::floor((face.height - control.source.height) / 2);
            picture(control, mirror_in(control, Rect::at({x, y}, control.source.size())));
        }
        TextStyle style = control.style;
        style.color = look.text;
        const Rect area = mirror_in(control, {x + icon, face.y, width, face.height});
        paint_.text(tree_, control.text, area, style, mirror_in(control, align));
    }

    void draw_bar(const UiWidget& bar) {
        paint_.progress_bar(bar.area, bar.amount, bar.color, bar.mirrored);
        TextStyle style = bar.style;
        // The text lies on both the light and the dark part.
        style.outline = theme_.well.fill;
        if (paint_.edge() > 1) style.outline_width = paint_.edge();
        style.shadow.a = 0;
        style.color = theme_.well.text;
        paint_.text(tree_, bar.text, bar.area, style, Align::center);
    }

    void draw_tab(const UiWidget& tab, Look look) {
        if (tab.amount > 0) {
            look.text = accent_of(tab);
            const Rect face = metrics_.content_area(tab);
            const float unit = metrics_.unit();
            paint_.block({face.x, tab.area.bottom() - paint_.edge() - unit, face.width, unit}, look.text);
        }
        draw_caption(tab, look, tab.align);
    }

    void draw_checkbox(const UiWidget& checkbox, const Look& look) {
        draw_caption(checkbox, look, Align::left);
        paint_.checkbox(metrics_.field_of(checkbox), checkbox.amount > 0, accent_of(checkbox));
    }

    void draw_slider(const UiWidget& slider, const Look& look) {
        draw_caption(slider, look, Align::left);
        const Rect field = metrics_.field_of(slider);
        const float middle = field.y + std::floor(field.height / 2);
        const float track = metrics_.scaled(5);
        paint_.progress_bar({field.x, middle - std::floor(track / 2), field.width, track}, slider.amount,
                            accent_of(slider), slider.mirrored);
        const Vec2 knob = metrics_.knob_size();
        const float along = std::round((field.width - knob.x) * slider.amount);
        const float x = slider.mirrored ? field.right() - knob.x - along : field.x + along;
        paint_.knob(Rect::at({x, middle - std::floor(knob.y / 2)}, knob), look.text);
    }

    /// Draws the box of a text field or a drop-down, and returns what is inside its border.
    Rect draw_well(const UiWidget& control) {
        const Rect field = metrics_.field_of(control);
        const float overhang = std::clamp(std::floor(theme_.control_padding.y / 2), 1.0f, paint_.edge());
        const Rect well = Rect::around(field.center(), field.size() + Vec2{0, 2 * overhang});
        paint_.box(theme_.well, well);
        return well.grown(-paint_.edge());
    }

    void draw_dropdown(const UiWidget& dropdown, const Look& look) {
        draw_caption(dropdown, look, Align::left);
        const Rect inside = draw_well(dropdown);
        const float inset = metrics_.field_inset() - paint_.edge();
        const Vec2 size = metrics_.arrow_size();
        const float room = inside.width - 3 * inset - size.x;
        const float arrow_x = dropdown.mirrored ? inside.x + inset : inside.right() - inset - size.x;
        const Rect value{dropdown.mirrored ? inside.right() - inset - room : inside.x + inset, inside.y, room,
                         inside.height};
        paint_.arrow(Rect::at({arrow_x, inside.y + std::floor((inside.height - size.y) / 2)}, size),
                     accent_of(dropdown));

        TextStyle style = dropdown.style;
        style.wrap_width = 0;
        style.color = dropdown.enabled ? theme_.well.text : theme_.disabled.text;
        const Canvas::Scope scope{canvas_};
        canvas_.clip(value.grown(paint_.edge()));
        paint_.text(tree_, dropdown.value, value, style, mirror_in(dropdown, Align::left));
    }

    void draw_list(int index) {
        const UiWidget& list = tree_[index];
        if (list.stacking.level == WidgetLevel::popup) paint_.box(theme_.tooltip, list.area);
        if (max_scroll(list) <= 0) return;
        paint_.box(theme_.well, scroll_track(list));
        bool is_active = is_lit(index);
        each_pointer(state_, [&](const PointerState& pointer) { is_active = is_active || pointer.dragged == index; });
        paint_.block(scroll_thumb(list).grown(-list.spec.unit), is_active ? theme_.accent : theme_.control.text);
    }

    /// Outlines a slot that would take a carried item, and strongly the one that a pointer holds it over.
    void draw_drop_target(int index) {
        for (const Carry& carry : state_.carries) {
            const UiWidget& target = tree_[index];
            const int pointer = carry.by_pointer ? pointer_of(state_, carry.player).player : carry.player;
            const bool is_reached = carry.by_pointer ? answers_pointer(world_, target, pointer)
                                                     : target.player == everyone || target.player == carry.player;
            if (!is_reached || !takes_item(tree_, index, carry.source)) continue;
            const bool is_under = carry.by_pointer && solid_at(tree_, pointer_of(state_, pointer).pointer) == index;
            paint_.ring(target.area, focused_look(target.player).border.faded(is_under ? 1 : 0.45f));
        }
    }

    void draw_carried(const Carry& carry) {
        const UiWidget& slot = tree_[carry.source];
        const Rect area = carried_area(world_, state_, tree_, carry);
        Look look = focused_look(slot.player == everyone && carry.player == 0 ? everyone : carry.player);
        look.fill = look.fill.faded(0.7f);
        paint_.box(look, area);
        for (int index = carry.source + 1; index < slot.end; ++index) {
            UiWidget part = tree_[index];
            part.area = Rect::at(part.area.position() + area.position() - slot.area.position(), part.area.size());
            draw_display(part);
        }
    }

    /// Beside a widget that is in a column, so as not to hide the next one; otherwise below it, or else above.
    Rect tooltip_area(int index, Vec2 size) const {
        const Rect screen = Rect::at({}, world_.screen_size()).grown(-1);
        const UiWidget& widget = tree_[index];
        Rect target = visible_area(tree_, index);
        const float gap = theme_.gap;
        const bool in_column = widget.parent != none && widget.kind != WidgetKind::hotspot &&
                               tree_[widget.parent].kind != WidgetKind::row &&
                               tree_[widget.parent].kind != WidgetKind::grid;
        const float beside = widget.mirrored ? target.x - gap - size.x : target.right() + gap;
        if (widget.player != everyone) {
            // Beside one player's menu is another's, so it goes below or above the whole menu if there is room.
            const Rect menu = visible_area(tree_, menu_of(tree_, index));
            if (std::max(screen.bottom() - menu.bottom(), menu.y - screen.y) >= gap + size.y) target = menu;
        } else if (in_column && beside >= screen.x && beside + size.x <= screen.right()) {
            return slid_into(Rect::at({beside, target.y}, size), screen);
        }
        const bool fits_below = target.bottom() + gap + size.y <= screen.bottom();
        const float y = fits_below ? target.bottom() + gap : target.y - gap - size.y;
        return slid_into(Rect::at({aligned_x(target, size.x, Align::center), y}, size), screen);
    }

    void draw_tooltip(int index) {
        if (visible_area(tree_, index).empty()) return;
        const UiWidget& widget = tree_[index];
        TextStyle style = theme_.text;
        style.color = theme_.tooltip.text;
        style.wrap_width = theme_.tooltip_width;
        const Vec2 size = measure_caption(world_, tree_, widget.tooltip, style);
        const Rect area = tooltip_area(index, size + theme_.control_padding * 2);
        paint_.box(theme_.tooltip, area);
        paint_.text(tree_, widget.tooltip, Rect::at(area.position() + theme_.control_padding, size), style,
                    mirror_in(widget, Align::left));
    }

    const World& world_;
    Canvas& canvas_;
    Painter paint_;
    const Theme& theme_;
    Metrics metrics_{world_};
    const UiState& state_;
    const WidgetTree& tree_;
    bool live_; ///< Whether the scene gets input.
};

} // namespace

void draw_widgets(const World& world, Canvas& canvas) {
    if (world.get<UiState>().shown.widgets.empty()) return;
    canvas.set_space(Space::screen);
    canvas.set_layer(ui_layer);
    WidgetTree spare;
    WidgetRenderer{world, canvas, current_widgets(world, spare)}.draw();
}

} // namespace reprise::widgets
