#include "world/inside.hpp"

#include "core/fail.hpp"
#include "world/rule_errors.hpp"
#include "world/universe.hpp"

namespace reprise::detail {
namespace {

std::optional<Entities::Place> slot_of(const World& world, Entity entity) {
    return Scope::of(world).universe.entities.find(entity);
}

} // namespace

void draw_rules(const World& world, Canvas& canvas, FunctionRef<void()> before_each) {
    for (const Drawer* drawer : Scope::of(world).rules.drawers) {
        before_each();
        try {
            drawer->draw(world, canvas);
        } catch (...) {
            if (!drawer->of_game) throw;
            rethrow_from(describe_drawer(*drawer));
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
    return Scope::of(world).universe.entities.locator().find<true>(entity, type.index, type.size);
}

const void* find_component(const World& world, Entity entity, const TypeInfo& type) {
    return Scope::of(world).universe.entities.locator().find<false>(entity, type.index, type.size);
}

const World* world_of(const World& world, Entity entity) {
    const std::optional slot = slot_of(world, entity);
    return slot ? &slot->table->scope().world : nullptr;
}

int stack_depth(const World& world) {
    const Scope& scope = Scope::of(world);
    return static_cast<int>(scope.universe.scenes.index_of(scope));
}

int scene_count(const World& world) { return static_cast<int>(Scope::of(world).universe.scenes.stack().size()); }

const World& world_at_depth(const World& world, int depth) {
    return Scope::of(world).universe.scenes.all()[static_cast<std::size_t>(depth)]->world;
}

bool hears(const World& world, const TypeInfo& event) { return Scope::of(world).rules.hears(event); }

void pair_events(World& world, EventId first) { Scope::of(world).universe.router.pairs.add(first); }

bool may_tick(const World& world) { return Scope::of(world).allowed.ticks; }
bool gets_input(const World& world) { return Scope::of(world).allowed.gets_input; }

Input raw_input(const World& world, int player) {
    return Scope::of(world).universe.input.view(player, gets_input(world) ? InputView::raw : InputView::none);
}

void swallow(World& world, Action action, int player) { Scope::of(world).universe.input.swallow(action, player); }
void swallow_text(World& world) { Scope::of(world).universe.input.swallow_text(); }
void swallow_scroll(World& world) { Scope::of(world).universe.input.swallow_scroll(); }
std::span<const ActionInfo> actions_of(const World& world) { return Scope::of(world).universe.rules.book().actions(); }

} // namespace reprise::detail
