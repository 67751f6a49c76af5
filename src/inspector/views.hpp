#pragma once

#include "assets/internal.hpp"
#include "inspector/playback.hpp"
#include "inspector/summary.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/render/stats.hpp>

#include <optional>
#include <string>

namespace reprise::inspector {

/// What the views share: the run, and what is selected in it.
struct ViewContext {
    Playback playback;
    Entity entity{};
    /// Whether the list of entities has yet to scroll to it.
    bool reveal_entity = false;
    std::optional<LoggedEvent> event{};
    bool reveal_event = false;
    /// Why the last edit was refused.
    std::string edit_error{};

    const Assets& assets() const { return playback.simulation().world().assets(); }
    const detail::AssetNames& asset_names() const { return detail::internals(assets()).names(); }
    std::string summary(const detail::TypeInfo& type, const void* value) const {
        return summary_of(type, value, asset_names());
    }

    void select(Entity chosen) {
        entity = chosen;
        reveal_entity = true;
    }
    void select(const LoggedEvent& chosen) {
        event = chosen;
        reveal_event = true;
    }
    void take_over() {
        if (!playback.can_take_over()) return;
        playback.take_over();
        // The ids of the dropped events will be given out again.
        if (event && event->tick >= playback.tick()) event.reset();
    }
};

/// Draws a view that keeps state from frame to frame, such as its filters.
using View = std::function<void()>;
/// The scenes with their entities, and under them the fields of the selected entity or scene.
View make_world_view(ViewContext& context);
/// The log and the pending events, and beside them the selected event with its causes and effects.
View make_events_view(ViewContext& context);

/// The buttons that steer time, the timeline under them, and any message about the run.
void draw_time_bar(ViewContext& context);
/// Does what a key stands for in that bar. False if it stands for nothing.
bool use_time_key(ViewContext& context, Control key);
/// The run's state in a few words, in the colour that goes with it.
void draw_status(const Playback& playback);

/// Outlines the selected entity on the game's `picture`. While `picking`, a click there selects another.
void draw_selection(ViewContext& context, Rect picture, Vec2i screen_size, bool picking);

/// The time of ticks, systems and event types, and what the last frame took to draw.
void draw_time_view(Timings& timings, const RenderStats& frame, double frame_seconds);
/// Every asset, with the memory of those that are loaded.
void draw_assets_view(const Assets& assets, const RenderStats& frame);
/// Has the game fill one of its panels. What that throws is shown in the panel.
void draw_game_panel(ViewContext& context, const detail::GamePanel& panel);

/// Any value as a tree. A larger struct's fields each get a line; any other value gets one, with `name`.
void show_fields(ViewContext& context, std::string_view name, const detail::TypeInfo& type, const void* value);
/// The same with a widget for each field, while the run takes edits.
void edit_fields(ViewContext& context, const EditTarget& target);
/// Whether it is a struct that fits on a line: a point, a rectangle or a colour.
bool is_one_line(const detail::TypeInfo& type);

} // namespace reprise::inspector
