#include "world/access.hpp"

#include "core/internal.hpp"
#include "world/rule_errors.hpp"
#include "world/universe.hpp"

namespace reprise::detail {
namespace {

std::optional<Entities::Place> slot_of(const World& world, Entity entity) {
    return WorldData::of(world).universe.entities.find(entity);
}

} // namespace

void draw_rules(const World& world, Canvas& canvas, FunctionRef<void()> before_each) {
    for (const DrawCallback* callback : WorldData::of(world).rules.draw_callbacks) {
        before_each();
        try {
            callback->draw(world, canvas);
        } catch (...) {
            if (!callback->of_game) throw;
            rethrow_from(describe_draw_callback(*callback));
        }
    }
}

std::span<const TypeInfo* const> components_of(const World& world, Entity entity) {
    const std::optional slot = slot_of(world, entity);
    return slot ? slot->table->types() : std::span<const TypeInfo* const>{};
}

std::string describe_entity(const World& world, Entity entity) {
    std::string parts;
    for (const TypeInfo* type : components_of(world, entity)) (parts += parts.empty() ? "" : ", ") += type->short_name;
    return fmt::format("entity {} ({})", entity.index, parts);
}

void* find_component(World& world, Entity entity, const TypeInfo& type) {
    return WorldData::of(world).universe.entities.locator().find<true>(entity, type.index, type.size);
}

const void* find_component(const World& world, Entity entity, const TypeInfo& type) {
    return WorldData::of(world).universe.entities.locator().find<false>(entity, type.index, type.size);
}

const World* world_of(const World& world, Entity entity) {
    const std::optional slot = slot_of(world, entity);
    return slot ? &slot->table->world_data().world : nullptr;
}

int stack_depth(const World& world) {
    const WorldData& world_data = WorldData::of(world);
    return static_cast<int>(world_data.universe.scenes.index_of(world_data));
}

int scene_count(const World& world) { return static_cast<int>(WorldData::of(world).universe.scenes.stack().size()); }

float tick_seconds(const World& world) {
    return 1 / static_cast<float>(WorldData::of(world).universe.ticks_per_second);
}

const World& world_at_depth(const World& world, int depth) {
    return WorldData::of(world).universe.scenes.all()[static_cast<std::size_t>(depth)]->world;
}

bool has_listener(const World& world, const TypeInfo& event) { return WorldData::of(world).rules.has_listener(event); }

void pair_events(World& world, EventId first) { WorldData::of(world).universe.router.pairs.add(first); }

bool may_tick(const World& world) { return WorldData::of(world).allowed.ticks; }
bool gets_input(const World& world) { return WorldData::of(world).allowed.gets_input; }

Input raw_input(const World& world, int player) {
    return WorldData::of(world).universe.input.view(player, gets_input(world) ? InputView::raw : InputView::none);
}

void swallow(World& world, Action action, int player) { WorldData::of(world).universe.input.swallow(action, player); }
void swallow_text(World& world, int player) { WorldData::of(world).universe.input.swallow_text(player); }
void swallow_scroll(World& world, int player) { WorldData::of(world).universe.input.swallow_scroll(player); }
const LanguageRule& language_rule_of(const World& world) { return WorldData::of(world).universe.rules.language_rule(); }

void swallow_edits(World& world, int player) { WorldData::of(world).universe.input.swallow_edits(player); }
std::span<const ActionInfo> actions_of(const World& world) {
    return WorldData::of(world).universe.rules.book().actions();
}

} // namespace reprise::detail
