#include <reprise/world/world.hpp>

#include "core/internal.hpp"
#include "world/universe.hpp"

#include <algorithm>

namespace reprise {

using detail::Table;
using detail::TypeInfo;
using detail::ValueRef;
using detail::WorldData;

namespace {

/// The world that remembers whether the rules with this name are paused; there are two if both have such a rule.
std::array<WorldData*, 2> owners_of_rule(WorldData& world_data, Name name) {
    std::array<WorldData*, 2> owners{};
    for (const detail::ActiveRule& active : world_data.rules.named) {
        if (active.rule->options.name != name) continue;
        owners[active.game_wide ? 1 : 0] = active.game_wide ? &world_data.universe.scenes.game_wide() : &world_data;
    }
    if (owners[0] || owners[1]) return owners;
    fail("{} has no rule named \"{}\"{}", world_data.name(), name.view(),
         nearest_hint(name.view(), world_data.rules.named,
                      [](const auto& active) { return active.rule->options.name.view(); }));
}

} // namespace

Entity World::spawn_erased(std::span<const ValueRef> parts) { return data_.universe.entities.spawn(data_, parts); }
void World::destroy(Entity entity) { data_.universe.entities.destroy(entity); }
bool World::alive(Entity entity) const { return locator_.lives(entity); }
bool World::active(Entity entity) const {
    return data_.universe.entities.active_location(entity) != detail::Locator::nowhere;
}
void World::add_erased(Entity entity, ValueRef part) { data_.universe.entities.add(entity, part); }
void World::remove_erased(Entity entity, const TypeInfo& type) { data_.universe.entities.remove(entity, type); }

void World::move(Entity entity, World& to) {
    if (&to.data_.universe != &data_.universe) fail("an entity cannot move to a world of another simulation");
    data_.universe.entities.move(entity, to.data_);
}

void World::set_active(Entity entity, bool active) { data_.universe.entities.set_active(entity, active); }

std::byte* World::find_in_dead(Entity entity, const TypeInfo& type) const {
    return locator_.cell<false>(data_.universe.router.pairs.location_of_dead(entity), type.index, type.size);
}

void World::fail_to_get(Entity entity, const TypeInfo& type) const {
    const std::optional slot = data_.universe.entities.find(entity);
    if (!entity) {
        const auto& missed = data_.universe.last_missed;
        const bool is_recent = missed.type && missed.ticks_begun == data_.universe.ticks_begun;
        fail("tick {}: cannot get the {} of an empty handle{}", run_tick(), type.short_name,
             is_recent ? fmt::format("; single<{}> found none in {}", missed.type->short_name, missed.scene) : "");
    }
    if (!slot)
        fail("tick {}: cannot get the {} of entity {}, which is dead; use try_get", run_tick(), type.short_name,
             entity.index);
    if (data_.universe.entities.is_adding(entity, type)) {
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
    for (const Table* table : data_.tables_with(type)) count += table->size() - table->absent_count();
    return static_cast<int>(count);
}

Entity World::single_of(const TypeInfo& type) const {
    if (const int count = count_of(type); count > 1) {
        fail("tick {}: single<{}> found {} of them in {}", run_tick(), type.short_name, count, data_.name());
    }
    for (const Table* table : data_.tables_with(type)) {
        for (std::size_t row = 0; row < table->size() && table->size() > table->absent_count(); ++row) {
            if (!table->absent(row)) return table->entity(row);
        }
    }
    data_.universe.last_missed = {&type, data_.name(), data_.universe.ticks_begun};
    return {};
}

void World::fail_to_get(const TypeInfo& state) const { data_.fail_for_state(state); }

Ticket World::send_erased(ValueRef event, const Delivery& delivery, SourceLine source) {
    return data_.universe.router.send(data_, event, delivery, source);
}

void World::ask_erased(const TypeInfo& type, const void* question, const AskOptions& options, detail::Answers& answers,
                       SourceLine source) {
    // Listeners and observers only ever see it as const.
    data_.universe.router.ask(data_, {&type, const_cast<void*>(question)}, options, answers, source);
}

bool World::cancel(Ticket ticket) { return data_.universe.router.cancel(ticket); }
const EventInfo& World::event() const { return data_.universe.router.current(); }

void World::pause(Name rule) {
    for (WorldData* owner : owners_of_rule(data_, rule)) {
        if (!owner) continue;
        const auto place = std::lower_bound(owner->paused.begin(), owner->paused.end(), rule);
        if (place == owner->paused.end() || *place != rule) owner->paused.insert(place, rule);
    }
    data_.universe.router.update_paused();
}

void World::resume(Name rule) {
    for (WorldData* owner : owners_of_rule(data_, rule)) {
        if (owner) std::erase(owner->paused, rule);
    }
    data_.universe.router.update_paused();
}

bool World::paused(Name rule) const {
    const auto has_paused = [&](const WorldData* owner) {
        return owner && std::ranges::count(owner->paused, rule) > 0;
    };
    return std::ranges::any_of(owners_of_rule(data_, rule), has_paused);
}

void World::change_scene(SceneChange change, ValueRef value, Below below, SourceLine source) {
    detail::Universe& universe = data_.universe;
    const std::string_view scene =
        change == SceneChange::pop ? universe.scenes.top().name() : universe.rules.of(*value.type).scene->short_name;
    const EventId cause = send(SceneChangeRequested{change, std::string{scene}}, {}, source).id();
    detail::SceneRequest request{.change = change, .below = below, .cause = cause, .source = source};
    if (value.type) request.value = detail::AnyValue{*value.type, value.value};
    if (change == SceneChange::go_to && &data_ != &universe.scenes.top()) {
        request.covered_scene = static_cast<std::uint32_t>(universe.scenes.index_of(data_));
    }
    universe.scenes.add_request(std::move(request));
}

const TypeInfo* World::scene_type() const { return data_.rules.scene; }

World* World::below() {
    const std::size_t index = data_.universe.scenes.index_of(data_);
    return index > 1 ? &data_.universe.scenes.all()[index - 1]->world : nullptr;
}
const World* World::below() const { return data_.world.below(); }
World& World::game_wide() { return data_.universe.scenes.game_wide().world; }
const World& World::game_wide() const { return data_.world.game_wide(); }

float World::dt() const { return data_.clock_state.scale / static_cast<float>(data_.universe.ticks_per_second); }
Tick World::now() const { return data_.queue.now(); }
Tick World::run_tick() const { return data_.universe.tick; }
Clock& World::clock() { return data_.clock; }
const Clock& World::clock() const { return data_.clock; }
bool World::ticks() const { return data_.clock_state.ticks; }

Input World::input(int player) const {
    return data_.universe.input.view(player,
                                     data_.allowed.gets_input ? detail::InputView::game : detail::InputView::none);
}

Random& World::random(Name stream) {
    std::map<Name, Random>& streams = data_.universe.random;
    if (const auto found = streams.find(stream); found != streams.end()) return found->second;
    return streams[stream] = Random::seeded(data_.universe.seed, stream.view());
}

const Assets& World::assets() const { return data_.universe.assets; }
Vec2 World::screen_size() const { return data_.universe.screen_size; }

} // namespace reprise
