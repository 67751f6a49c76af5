// The widgets of drag and drop. Its input is in drag_input.cpp.
#include <reprise/ui/ui.hpp>

#include "core/internal.hpp"
#include "ui/carrying.hpp"
#include "ui/ui_builder.hpp"

#include <cmath>

namespace reprise {

using namespace widgets;

bool Ui::item_slot(const Caption& name, ItemSlot slot, const ItemSlotOptions& options, Content content) {
    UiWidget card = builder_.start_control(WidgetKind::item_slot, name,
                                           {.icon = options.icon,
                                            .width = options.width,
                                            .enabled = options.enabled,
                                            .tooltip = options.tooltip,
                                            .focusable = options.focusable,
                                            .first_focus = options.first_focus});
    card.spec.asked.y = extent(options.height, "height");
    card.fixed_height = card.spec.asked.y > 0;
    card.align = Align::center;
    card.padding = std::round(builder_.theme().control_padding.y);
    card.drag_role =
        builder_.store_drag_role({slot, options.draggable, options.kind, options.takes_drops, options.accepts});

    const WidgetUsed* used = builder_.use_of(card);
    const bool pressed = builder_.is_press(used) && used->drag == DragStep::none;
    if (used && options.draggable && (used->drag == DragStep::drop || used->drag == DragStep::drop_on_world)) {
        world_.send(Dropped{slot, used->onto, used->position, used->drag == DragStep::drop_on_world, used->player});
    }
    builder_.add_group(card, [&] {
        if (options.icon) picture(options.icon);
        content();
    });
    return pressed;
}

bool Ui::item_slot(const Caption& name, ItemSlot slot, const ItemSlotOptions& options) {
    return item_slot(name, slot, options, [] {});
}

bool Ui::hotspot(const Caption& name, Rect area, const HotspotOptions& options) {
    UiWidget spot = builder_.start_control(WidgetKind::hotspot, name,
                                           {.enabled = options.enabled,
                                            .tooltip = options.tooltip,
                                            .focusable = options.focusable,
                                            .first_focus = options.first_focus});
    if (!std::isfinite(area.x + area.y)) fail("a hotspot cannot lie at {}, {}", area.x, area.y);
    spot.area = {area.x, area.y, extent(area.width, "width"), extent(area.height, "height")};
    spot.list = none;
    spot.feedback = options.feedback;
    if (options.slot) {
        spot.drag_role =
            builder_.store_drag_role({.slot = *options.slot, .takes_drops = true, .accepts = options.accepts});
    }
    builder_.add(spot);
    const WidgetUsed* used = builder_.use_of(spot);
    return options.feedback ? builder_.is_press(used) : used != nullptr;
}

std::optional<ItemSlot> dragged_item(const World& world, int player) {
    const UiState& state = world.get<UiState>();
    const Carry* carry = carry_of(state, checked_player(player));
    return carry ? state.shown.key_of(state.shown[carry->source]).slot : std::nullopt;
}

} // namespace reprise
