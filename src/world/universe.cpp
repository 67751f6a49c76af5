#include "world/universe.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "world/access.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/json.hpp>

#include <algorithm>

namespace reprise::detail {

Universe::Universe(Rulebook book, const Assets& game_assets)
    : rules(std::move(book)), assets(game_assets), input(rules.book().actions()) {
    for (const std::string& warning : rules.unreachable_rule_warnings()) internals(assets).warn(warning);
    scenes.add({}, {});
}

void Universe::run(FunctionRef<void()> steps) {
    if (in_tick_ || entities.rows_locked())
        fail("a simulation cannot be stepped from one of its own observers or queries");
    in_tick_ = true;
    entities.begin_tick();
    const ScopeGuard end{[this] {
        in_tick_ = false;
        entities.end_tick();
        router.pairs.clear();
    }};
    if (!entities.moved.empty()) router.moves.follow();
    steps();
    scenes.apply_requests();
    scenes.advance_clocks();
}

void Universe::start(AnyValue first_scene, std::span<const Injection> injections) {
    if (started()) fail("this simulation has already started");
    run([&] {
        for (const Injection& injection : injections) inject(injection);
        const EventId cause = scenes.game_wide().world.send(GameStarted{}).id();
        scenes.set_request({.change = SceneChange::go_to, .value = std::move(first_scene), .cause = cause});
        router.deliver_due();
    });
}

void Universe::run_tick(const InputFrame& frame) {
    run_stages(frame);
    // A fixed number, for it is part of the run. It keeps a long skip from freezing the window.
    constexpr int max_extra_ticks = 600;
    for (int i = 0; wants_extra_tick && i < max_extra_ticks && before_extra_tick(*this); ++i) {
        in_extra_tick_ = true;
        const ScopeGuard end{[this] { in_extra_tick_ = false; }};
        run_stages({});
    }
    ++tick;
}

void Universe::run_stages(const InputFrame& frame) {
    run([&] {
        ++ticks_begun;
        wants_extra_tick = false;
        input.begin_tick(frame);
        for (const Injection& injection : frame.injections) inject(injection);
        // In the order in which they are seen, so that a menu gets input before what it covers.
        run_systems(scenes.game_wide(), Stage::input);
        for (std::size_t i = scenes.stack().size(); i-- > 0;) run_systems(*scenes.stack()[i], Stage::input);
        input.announce(frame, scenes.game_wide().world);
        router.deliver_due();

        run_stage(Stage::update);
        run_stage(Stage::physics);
        run_stage(Stage::late);
        constexpr int max_rounds = 100'000;
        for (int round = 0;; ++round) {
            if (round == max_rounds) fail("tick {}: entities are spawned and destroyed without end", tick);
            const std::size_t dead = entities.dead_count();
            run_stage(Stage::settle);
            if (entities.dead_count() == dead) break;
        }
        // Before a change of scene, so that a new scene has its first tick in which to complete its entities.
        for (const auto& world_data : scenes.all()) {
            if (!world_data->incomplete.empty()) report_incomplete(*world_data);
        }
    });
}

void Universe::report_incomplete(WorldData& world_data) {
    std::erase_if(world_data.incomplete, [&](const WorldData::Incomplete& entry) {
        const auto [table, lacks] = entry;
        if (table->size() == table->absent_count()) return false;
        if (std::ranges::count(reported_, lacks) > 0) return true;
        reported_.push_back(lacks);
        std::size_t row = 0;
        while (table->absent(row)) ++row;
        const std::string_view lacking = lacks->any_of.empty() ? lacks->lacking : lacks->any_of.front()->short_name;
        internals(assets).warn(fmt::format("tick {}: {} in {} has no {}, so its {} does nothing", tick,
                                           describe_entity(world_data.world, table->entity(row)), world_data.name(),
                                           lacking, lacks->component->short_name));
        return true;
    });
}

void Universe::run_stage(Stage stage) {
    bool any_ran = false;
    for (const auto& world_data : scenes.all()) any_ran = run_systems(*world_data, stage) || any_ran;
    // All that was due has been delivered after the stage before.
    if (any_ran) router.deliver_due();
}

inline bool Universe::run_systems(WorldData& world_data, Stage stage) {
    if (!world_data.clock_state.ticks && !(stage == Stage::input && world_data.allowed.gets_input)) return false;
    world_data.clock_state.begun = world_data.clock_state.begun || world_data.clock_state.ticks;
    if (world_data.active_systems_stale) world_data.update_active_systems();
    const std::vector<const ActiveRule*>& systems = world_data.active_systems[static_cast<std::size_t>(stage)];
    if (systems.empty()) return false;
    const auto report_spawns = [&] {
        if (world_data.seen_revision == entities.revision) return;
        world_data.seen_revision = entities.revision;
        after_spawns(world_data.world);
    };
    if (stage == Stage::update || stage == Stage::physics) report_spawns();
    for (auto next = systems.begin(); next != systems.end();) {
        const ActiveRule* system = *next++;
        if (router.observer()) router.observer()->begin_system();
        try {
            const Entities::RowLock lock{entities};
            system->rule->run_system(system->rule->function, world_data.world);
        } catch (...) {
            rethrow_from(*system->rule);
        }
        if (router.observer()) router.observer()->end_system(*system->rule);
        if (stage == Stage::update) report_spawns();
        if (world_data.active_systems_stale) {
            world_data.update_active_systems();
            next = std::ranges::upper_bound(systems, system); // they point into one list
        }
    }
    return true;
}

void Universe::inject(const Injection& injection) {
    const TypeInfo& type = type_named(injection.type);
    if (!type.construct) fail("a {} cannot come from outside", type.name);
    const auto read_into = [&](void* value) {
        read_json(injection.json, type.short_name, type, value, &detail::internals(assets).names());
    };
    if (injection.kind == Injection::Kind::event) {
        const AnyValue event{type, nullptr, &memory};
        read_into(event.get());
        const auto to = injection.entity ? std::optional{injection.entity} : std::nullopt;
        router.send(scenes.game_wide(), {&type, event.get()}, {.to = to}, SourceLine::here());
    } else if (injection.entity) {
        // The entity may have died since the edit was made.
        const Locator& locator = entities.locator();
        if (void* part = locator.cell<true>(locator.location_of(injection.entity), type.index, type.size))
            read_into(part);
    } else if (void* state = scenes.top().find_state(type)) {
        DirtyFlags{state}.touch();
        read_into(state);
    } else {
        fail("cannot set {} from outside: the game has no such state now", type.short_name);
    }
}

bool Universe::is_paused(const WorldData& world_data, const Rule& rule, bool game_wide) const {
    const std::vector<Name>& paused = (game_wide ? scenes.game_wide() : world_data).paused;
    return !paused.empty() && std::ranges::binary_search(paused, rule.options.name, std::less{});
}

} // namespace reprise::detail
