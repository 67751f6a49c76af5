#include <reprise/world/world.hpp>

#include "core/fail.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise {

using detail::Part;
using detail::Scope;
using detail::Table;
using detail::TypeInfo;

namespace {

/// The scope that remembers whether the rules with this name are paused; there are two if both have such a rule.
std::array<Scope*, 2> owners_of_rule(Scope& scope, Name name) {
    std::array<Scope*, 2> owners{};
    for (const detail::ActiveRule& active : scope.rules.named) {
        if (active.rule->options.name != name) continue;
        owners[active.game_wide ? 1 : 0] = active.game_wide ? &scope.universe.scenes.game_wide() : &scope;
    }
    if (owners[0] || owners[1]) return owners;
    std::vector<std::string> known;
    known.reserve(scope.rules.named.size());
    for (const detail::ActiveRule& active : scope.rules.named) known.emplace_back(active.rule->options.name.view());
    fail("{} has no rule named \"{}\"{}", scope.name(), name.view(), nearest_hint(name.view(), known));
}

} // namespace

Entity World::spawn_parts(std::span<const Part> parts) { return scope_.universe.entities.spawn(scope_, parts); }
void World::destroy(Entity entity) { scope_.universe.entities.destroy(entity); }
bool World::alive(Entity entity) const { return locator_.lives(entity); }
bool World::active(Entity entity) const {
    return scope_.universe.entities.active_spot(entity) != detail::Locator::nowhere;
}
void World::add_part(Entity entity, Part part) { scope_.universe.entities.add(entity, part); }
void World::remove_part(Entity entity, const TypeInfo& type) { scope_.universe.entities.remove(entity, type); }

void World::move(Entity entity, World& to) {
    if (&to.scope_.universe != &scope_.universe) fail("an entity cannot move to a world of another simulation");
    scope_.universe.entities.move(entity, to.scope_);
}

void World::set_active(Entity entity, bool active) { scope_.universe.entities.set_active(entity, active); }

std::byte* World::find_in_remains(Entity entity, const TypeInfo& type) const {
    return locator_.cell<false>(scope_.universe.router.pairs.spot_of_remains(entity), type.index, type.size);
}

void World::fail_to_get(Entity entity, const TypeInfo& type) const {
    const std::optional slot = scope_.universe.entities.find(entity);
    if (!entity) {
        const auto& missed = scope_.universe.last_missed;
        const bool is_recent = missed.type && missed.ticks_begun == scope_.universe.ticks_begun;
        fail("tick {}: cannot get the {} of an empty handle{}", run_tick(), type.short_name,
             is_recent ? fmt::format("; single<{}> found none in {}", missed.type->short_name, missed.scene) : "");
    }
    if (!slot)
        fail("tick {}: cannot get the {} of entity {}, which is dead; use try_get", run_tick(), type.short_name,
             entity.index);
    if (scope_.universe.entities.is_adding(entity, type)) {
        fail("tick {}: entity {} has no {} yet: its add is still pending, until the outermost system, listener or "
             "query returns; give add the finished value",
             run_tick(), entity.index, type.short_name);
    }
    std::string has;
    for (const TypeInfo* other : slot->table->types()) (has += has.empty() ? "" : ", ") += other->short_name;
    fail("tick {}: entity {} has no {}, only {}", run_tick(), entity.index, type.short_name, has);
}

int World::count_of(const TypeInfo& type) const {
    std::size_t count = 0;
    for (const Table* table : scope_.tables_with(type)) count += table->size() - table->absent_count();
    return static_cast<int>(count);
}

Entity World::single_of(const TypeInfo& type) const {
    if (const int count = count_of(type); count > 1) {
        fail("tick {}: single<{}> found {} of them in {}", run_tick(), type.short_name, count, scope_.name());
    }
    for (const Table* table : scope_.tables_with(type)) {
        for (std::size_t row = 0; row < table->size() && table->size() > table->absent_count(); ++row) {
            if (!table->absent(row)) return table->entity(row);
        }
    }
    scope_.universe.last_missed = {&type, scope_.name(), scope_.universe.ticks_begun};
    return {};
}

void World::fail_to_get(const TypeInfo& state) const { scope_.fail_for_state(state); }

Ticket World::send_part(Part event, const Delivery& delivery, SourceLine source) {
    return scope_.universe.router.send(scope_, event, delivery, source);
}

void World::ask_part(const TypeInfo& type, const void* question, const AskOptions& options, detail::Answers& answers,
                     SourceLine source) {
    // Listeners and observers only ever see it as const.
    scope_.universe.router.ask(scope_, {&type, const_cast<void*>(question)}, options, answers, source);
}

bool World::cancel(Ticket ticket) { return scope_.universe.router.cancel(ticket); }
const EventInfo& World::event() const { return scope_.universe.router.current(); }

void World::pause(Name rule) {
    for (Scope* owner : owners_of_rule(scope_, rule)) {
        if (!owner) continue;
        const auto place = std::lower_bound(owner->paused.begin(), owner->paused.end(), rule);
        if (place == owner->paused.end() || *place != rule) owner->paused.insert(place, rule);
    }
    scope_.universe.router.update_paused();
}

void World::resume(Name rule) {
    for (Scope* owner : owners_of_rule(scope_, rule)) {
        if (owner) std::erase(owner->paused, rule);
    }
    scope_.universe.router.update_paused();
}

bool World::paused(Name rule) const {
    const auto has_paused = [&](const Scope* owner) { return owner && std::ranges::count(owner->paused, rule) > 0; };
    return std::ranges::any_of(owners_of_rule(scope_, rule), has_paused);
}

void World::change_scene(SceneChange change, Part value, Below below, SourceLine source) {
    detail::Universe& universe = scope_.universe;
    const std::string_view scene =
        change == SceneChange::pop ? universe.scenes.top().name() : universe.rules.of(*value.type).scene->short_name;
    const EventId cause = send(SceneChangeRequested{change, std::string{scene}}, {}, source).id();
    universe.scenes.add_request(
        {change, value.type ? detail::AnyValue{*value.type, value.value} : detail::AnyValue{}, below, cause, source});
}

const TypeInfo* World::scene_type() const { return scope_.rules.scene; }

World* World::below() {
    const std::size_t index = scope_.universe.scenes.index_of(scope_);
    return index > 1 ? &scope_.universe.scenes.all()[index - 1]->world : nullptr;
}
const World* World::below() const { return scope_.world.below(); }
World& World::game_wide() { return scope_.universe.scenes.game_wide().world; }
const World& World::game_wide() const { return scope_.world.game_wide(); }

float World::dt() const { return scope_.pace.scale / static_cast<float>(scope_.universe.ticks_per_second); }
Tick World::now() const { return scope_.queue.now(); }
Tick World::run_tick() const { return scope_.universe.tick; }
Clock& World::clock() { return scope_.clock; }
const Clock& World::clock() const { return scope_.clock; }
bool World::ticks() const { return scope_.pace.ticks; }

Input World::input(int player) const {
    return scope_.universe.input.view(player,
                                      scope_.allowed.gets_input ? detail::InputView::game : detail::InputView::none);
}

Random& World::random(Name stream) {
    std::map<Name, Random>& streams = scope_.universe.random;
    if (const auto found = streams.find(stream); found != streams.end()) return found->second;
    return streams[stream] = Random::seeded(scope_.universe.seed, stream.view());
}

const Assets& World::assets() const { return scope_.universe.assets; }
Vec2 World::screen_size() const { return scope_.universe.screen_size; }

} // namespace reprise
