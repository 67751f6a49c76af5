#include "save/engine_fixups.hpp"

#include "core/internal.hpp"
#include "save/placeholders.hpp"
#include "sprite/internal.hpp"
#include "world/internal.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <reprise/grid/walking.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {

EngineFixups::EngineFixups(const Universe& universe, const SaveFile& save, Deserializer& deserializer)
    : universe_(universe), save_(save), deserializer_(deserializer),
      saved_rate_(save.contents.ticks_per_second > 0 ? save.contents.ticks_per_second : universe.ticks_per_second),
      rate_(universe.ticks_per_second) {}

void EngineFixups::adjust(const TypeInfo& type, void* value) {
    if (&type == &type_of<TileMap>()) follow_map(as<TileMap>(value));
    if (&type == &type_of<Tween>()) follow_renames(as<Tween>(value));
    if (&type == &type_of<grid::Step>() && rate_changed()) {
        // Its `MoveEnded` is pending, and moves likewise.
        auto& step = as<grid::Step>(value);
        step.ticks = static_cast<int>(std::clamp<Tick>(rescaled(std::max(step.ticks, 0)), 1, 1 << 30));
        step.elapsed *= static_cast<float>(rate_) / static_cast<float>(saved_rate_);
    }
    if (&type == &type_of<Sheet>() && !as<Sheet>(value)) {
        provide_placeholder(universe_.assets, std::string{missing_sheet_path}, {});
        as<Sheet>(value) = missing_sheet;
    }
}

Tick EngineFixups::rescaled(Tick ticks) const {
    constexpr Tick never = Tick{1} << 53;
    if (!rate_changed() || ticks == 0 || ticks >= never) return ticks;
    return std::max<Tick>((ticks + 1) * rate_ / saved_rate_, 1);
}

void EngineFixups::follow_map(TileMap& map) {
    if (!map.map) return;
    const auto lose = [&](std::string loss) { deserializer_.add_loss(std::move(loss)); };
    for (const MapLayout& layout : save_.contents.maps) {
        const auto changed = deserializer_.changed_assets.find(layout.map.id);
        const AssetId id = changed != deserializer_.changed_assets.end() ? changed->second.id : layout.map.id;
        if (id == map.map.id && layout.level == map.level) return follow_map_edits(universe_.assets, layout, map, lose);
    }
    if (save_.format > 1) return;
    // Release 0.1 kept no layouts, so all that can be told is whether the level is still there.
    const std::optional<MapLayout> now = layout_of(universe_.assets, map);
    follow_map_edits(universe_.assets, now.value_or(MapLayout{}), map, lose);
}

std::optional<std::string> EngineFixups::path_now(const SavedType* saved, const TypeInfo* type, std::string_view path) {
    std::string now;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (!now.empty()) now += '.';
        if (saved->kind != type->kind) return std::nullopt;
        if (type->kind == Kind::array) {
            now += step;
            saved = &save_.schema[saved->element];
            type = type->element;
            continue;
        }
        const auto from = std::ranges::find(saved->fields, step, &SavedField::name);
        if (type->kind != Kind::structure || from == saved->fields.end()) return std::nullopt;
        const Field* field = deserializer_.field_for(*saved, from - saved->fields.begin(), *type);
        if (!field) return std::nullopt;
        now += field->name;
        saved = &save_.schema[from->type];
        type = field->type;
    }
    return saved->name == type->name && now.size() <= Name::max_size ? std::optional{now} : std::nullopt;
}

void EngineFixups::follow_renames(Tween& tween) {
    if (tween.component.empty()) return;
    // Release 0.1 kept only the short name, so several types may fit.
    bool is_described = false;
    std::vector<Tween> followed;
    for (const SavedType& saved : save_.schema.types()) {
        if (!is_component_of(tween, saved.name)) continue;
        is_described = true;
        const TypeInfo* type = deserializer_.type_for(save_.schema, saved.name).value_or(nullptr);
        const std::optional<std::string> path = type ? path_now(&saved, type, tween.field.view()) : std::nullopt;
        if (path && can_tween(*type, *path)) set_tween_target(followed.emplace_back(tween), *type, *path);
    }
    if (followed.size() == 1) tween = followed.front();
    if (!is_described || !followed.empty()) return;
    deserializer_.add_loss(fmt::format("a Tween of {}.{} no longer moves anything: there is no such field any more",
                                       tween.component.view(), tween.field.view()));
    tween.component = tween.field = {};
}

} // namespace reprise::detail
