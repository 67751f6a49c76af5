#include "save/engine_fixups.hpp"

#include "core/internal.hpp"
#include "save/placeholders.hpp"
#include "sprite/internal.hpp"
#include "world/internal.hpp"

#include <reprise/grid/walking.hpp>
#include <reprise/sprite/tween.hpp>

#include <algorithm>

namespace reprise::detail {
namespace {

/// Format 1 does not say what the rate was.
bool tick_rate_changed(const Universe& universe, const SaveFile& save) {
    return save.contents.ticks_per_second > 0 && save.contents.ticks_per_second != universe.ticks_per_second;
}

/// A duration at the saved tick rate, in this run's ticks. It counts from the tick that saved, so that nothing comes
/// early.
Tick rescaled(const Universe& universe, const SaveFile& save, Tick ticks) {
    constexpr Tick never = Tick{1} << 53;
    if (ticks == 0 || ticks >= never) return ticks;
    return std::max<Tick>((ticks + 1) * universe.ticks_per_second / save.contents.ticks_per_second, 1);
}

void follow_map(const Assets& assets, const SaveFile& save, Deserializer& deserializer, TileMap& map) {
    if (!map.map) return;
    const auto lose = [&](std::string loss) { deserializer.add_loss(std::move(loss)); };
    for (const MapLayout& layout : save.contents.maps) {
        const auto changed = deserializer.changed_assets.find(layout.map.id);
        const AssetId id = changed != deserializer.changed_assets.end() ? changed->second.id : layout.map.id;
        if (id == map.map.id && layout.level == map.level) return follow_map_edits(assets, layout, map, lose);
    }
    if (save.format > 1) return;
    // Release 0.1 kept no layouts, so all that can be told is whether the level is still there.
    const std::optional<MapLayout> now = layout_of(assets, map);
    follow_map_edits(assets, now.value_or(MapLayout{}), map, lose);
}

/// The path to a field of `type`, from the path to one of `saved`; nothing if that is gone.
std::optional<std::string> path_now(const Schema& schema, Deserializer& deserializer, const SavedType* saved,
                                    const TypeInfo* type, std::string_view path) {
    std::string now;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (!now.empty()) now += '.';
        if (saved->kind != type->kind) return std::nullopt;
        if (type->kind == Kind::array) {
            now += step;
            saved = &schema[saved->element];
            type = type->element;
            continue;
        }
        const auto from = std::ranges::find(saved->fields, step, &SavedField::name);
        if (type->kind != Kind::structure || from == saved->fields.end()) return std::nullopt;
        const Field* field = deserializer.field_for(*saved, from - saved->fields.begin(), *type);
        if (!field) return std::nullopt;
        now += field->name;
        saved = &schema[from->type];
        type = field->type;
    }
    return saved->name == type->name && now.size() <= Name::max_size ? std::optional{now} : std::nullopt;
}

void follow_renames(const Schema& schema, Deserializer& deserializer, Tween& tween) {
    if (tween.component.empty()) return;
    // Release 0.1 kept only the short name, so several types may fit.
    bool is_described = false;
    std::vector<Tween> followed;
    for (const SavedType& saved : schema.types()) {
        if (!is_component_of(tween, saved.name)) continue;
        is_described = true;
        const TypeInfo* type = deserializer.type_for(schema, saved.name).value_or(nullptr);
        const std::optional<std::string> path =
            type ? path_now(schema, deserializer, &saved, type, tween.field.view()) : std::nullopt;
        if (path && can_tween(*type, *path)) set_tween_target(followed.emplace_back(tween), *type, *path);
    }
    if (followed.size() == 1) tween = followed.front();
    if (!is_described || !followed.empty()) return;
    deserializer.add_loss(fmt::format("a Tween of {}.{} no longer moves anything: there is no such field any more",
                                      tween.component.view(), tween.field.view()));
    tween.component = tween.field = {};
}

} // namespace

void fix_up_value(const Universe& universe, const SaveFile& save, Deserializer& deserializer, const TypeInfo& type,
                  void* value) {
    if (&type == &type_of<TileMap>()) follow_map(universe.assets, save, deserializer, as<TileMap>(value));
    if (&type == &type_of<Tween>()) follow_renames(save.schema, deserializer, as<Tween>(value));
    if (&type == &type_of<grid::Step>() && tick_rate_changed(universe, save)) {
        // Its `MoveEnded` is pending, and moves likewise.
        auto& step = as<grid::Step>(value);
        step.ticks = static_cast<int>(std::clamp<Tick>(rescaled(universe, save, std::max(step.ticks, 0)), 1, 1 << 30));
        step.elapsed *=
            static_cast<float>(universe.ticks_per_second) / static_cast<float>(save.contents.ticks_per_second);
    }
    if (&type == &type_of<Sheet>() && !as<Sheet>(value)) {
        provide_placeholder(universe.assets, std::string{missing_sheet_path}, {});
        as<Sheet>(value) = missing_sheet;
    }
}

void rescale_delays(const Universe& universe, const SaveFile& save, SceneNode& scene) {
    if (!tick_rate_changed(universe, save)) return;
    scene.clock.held_for = rescaled(universe, save, scene.clock.held_for);
    const SharedMap<EventNode> old = scene.events;
    old.each([&](EventId id, Shared<EventNode> event) {
        if (event->due <= scene.now) return;
        const Tick due = scene.now + rescaled(universe, save, event->due - scene.now);
        event.edit().due = due;
        scene.events.set(id, std::move(event));
    });
}

} // namespace reprise::detail
