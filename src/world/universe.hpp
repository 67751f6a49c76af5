#pragma once

#include "world/entities.hpp"
#include "world/input_state.hpp"
#include "world/router.hpp"
#include "world/scene_stack.hpp"

#include <map>
#include <memory_resource>

namespace reprise::detail {

/// All the worlds of one run, and what they share.
class Universe : NonCopyable {
public:
    Universe(Rulebook book, const Assets& game_assets);

    /// Sends `GameStarted` and enters the first scene.
    void start(AnyValue first_scene, std::span<const Injection> injections);
    bool started() const { return !scenes.stack().empty(); }
    /// Runs one tick of the run, which takes many ticks of the scenes' clocks while rules set `wants_extra_tick`.
    void run_tick(const InputFrame& frame);
    bool in_tick() const { return in_tick_; }
    /// Whether this is one of the extra ticks of a skip, which nobody sees or hears.
    bool in_extra_tick() const { return in_extra_tick_; }

    bool is_paused(const WorldData& world_data, const Rule& rule, bool game_wide) const;

    const RuleIndex rules;
    const Assets& assets;
    Vec2 screen_size{};
    int ticks_per_second = 60;
    /// Runs around each update system and before the physics stage, if `Entities::revision` has changed. So physics
    /// sees where an entity was spawned before another rule moves it.
    void (*after_spawns)(World&) = [](World&) {};
    /// Runs before each extra tick of a skip. False ends this tick of the run instead.
    bool (*before_extra_tick)(Universe&) = [](Universe&) { return true; };
    /// Holds values on their way to a table or a wheel, so that a steady tick leaves the heap alone.
    std::pmr::unsynchronized_pool_resource memory;
    TrackedMemory state_memory;

    /// Not state: unlike `tick`, it does not repeat after a restore.
    std::uint64_t ticks_begun = 0;

    /// Not state: a rule sets it to have another tick, with no input, follow this one at once.
    bool wants_extra_tick = false;

    /// Not state: what the last `World::single` that found nothing sought, and when. It explains an empty handle.
    struct {
        const TypeInfo* type = nullptr;
        std::string_view scene{};
        std::uint64_t ticks_begun = 0;
    } last_missed;

    Tick tick = 0;
    std::uint64_t run_seed = 0;
    std::uint64_t seed = 0;
    Shared<SaveStore> save_store;
    std::map<Name, Random> random;
    InputState input;
    Entities entities{memory};
    Router router{*this};
    SceneStack scenes{*this};
    /// The state as it was last captured or restored. Dirty flags and logs say where it has changed since.
    StateTree captured;
    Encoded scratch;

private:
    /// Runs `steps`, then the end that a tick and the start have in common.
    void run(FunctionRef<void()> steps);
    void run_stages(const InputFrame& frame);
    void inject(const Injection& injection);
    /// Returns whether any ran.
    bool run_systems(WorldData& world_data, Stage stage);
    void run_stage(Stage stage);
    /// Warns of the first active entity that has a component without one that it requires, once for each such
    /// component.
    void report_incomplete(WorldData& world_data);

    std::vector<const Requirement*> reported_;
    bool in_tick_ = false;
    bool in_extra_tick_ = false;
};

} // namespace reprise::detail
