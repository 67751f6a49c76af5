#include <reprise/sim/simulation.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "physics/internal.hpp"
#include "save/internal.hpp"
#include "sim/simulation_state.hpp"
#include "sim/state_json.hpp"
#include "text/internal.hpp"
#include "ui/internal.hpp"
#include "world/internal.hpp"

#include <algorithm>

namespace reprise {
namespace detail {
namespace {

/// Throws `BrokenInvariant` for the first one that the last tick left false, in any scene on the stack.
void check_invariants(const Universe& universe) {
    for (const auto& world_data : universe.scenes.all()) {
        for (const Invariant* invariant : world_data->rules.invariants) {
            const std::optional<Entity> violation = invariant->find_violation(world_data->world);
            if (!violation) continue;
            const std::string who =
                *violation ? fmt::format(" by entity {}:{}", violation->index, violation->generation) : "";
            throw BrokenInvariant(fmt::format("tick {}: the invariant \"{}\" ({}) is broken{}", universe.tick - 1,
                                              invariant->claim, source_text(invariant->source), who));
        }
    }
}

} // namespace

SimulationState::SimulationState(const Rulebook& rules, const Assets* assets, SimulationOptions run_options)
    : own_assets(assets ? nullptr : std::make_unique<Assets>()), options(std::move(run_options)),
      universe(with_engine_rules(rules), assets ? *assets : *own_assets) {
    if (options.ticks_per_second < 1 || options.ticks_per_second > 1000) {
        fail("ticks_per_second is {}; it must be from 1 to 1000", options.ticks_per_second);
    }
    internals(universe.assets).generate_images_with(draw_button_picture);
    CatalogIndex::set_source_language(universe.assets, universe.rules.language_rule().source);
    universe.run_seed = universe.seed = options.seed;
    universe.screen_size = static_cast<Vec2>(options.screen_size);
    universe.ticks_per_second = options.ticks_per_second;
    universe.after_spawns = physics::record_start_positions;
    universe.before_extra_tick = take_checkpoints_in_skip;
    universe.router.set_watcher(*this);
    list_visible_worlds();
}

void SimulationState::restore(const StateTree& from) {
    detail::restore(universe, from);
    options.seed = from.run_seed;
    next_input.clear();
    taps.clear();
    quit_requested = false;
    ++restores;
    list_visible_worlds();
}

void SimulationState::end_tick(std::span<const SlotFile> slot_files) {
    SaveResults results = handle_save_requests(universe, slot_files);
    if (results.world_restored) {
        ++restores;
        for (const auto& world_data : universe.scenes.all()) widgets::discard_damaged_widgets(world_data->world);
    }
    changed_slots = std::move(results.changed_slots);
    list_visible_worlds();
}

void SimulationState::list_visible_worlds() {
    visible_worlds.clear();
    for (const auto& world_data : universe.scenes.stack()) {
        if (world_data->allowed.drawn) visible_worlds.push_back(&world_data->world);
    }
    visible_worlds.push_back(&universe.scenes.game_wide().world);
}

bool SimulationState::watches(const TypeInfo& type) const {
    return &type == &type_of<QuitRequested>() || std::ranges::any_of(observers, [&](const ObserverEntry& entry) {
        return !entry.type || entry.type == &type;
    });
}

void SimulationState::before(const World& world, ValueRef event) {
    if (event.type == &type_of<QuitRequested>()) quit_requested = true;
    notify(event.type, world, {*event.type, event.value, 0});
}

void SimulationState::after(const World& world, ValueRef event, int listeners) {
    notify(nullptr, world, {*event.type, event.value, listeners});
}

void SimulationState::notify(const TypeInfo* watched, const World& world, const AnyEvent& event) {
    // NOLINTNEXTLINE(modernize-loop-convert): an observer may add another
    for (std::size_t i = 0, count = observers.size(); i < count; ++i) {
        if (observers[i].type != watched) continue;
        if (const auto observer = observers[i].observer.lock()) (*observer)(world, event);
    }
}

} // namespace detail

Tick Snapshot::tick() const { return data_->tree.tick; }

Simulation::Simulation(const Rulebook& rules, const Assets& assets, SimulationOptions options)
    : state_(std::make_unique<detail::SimulationState>(rules, &assets, std::move(options))) {}
Simulation::Simulation(const Rulebook& rules, SimulationOptions options)
    : state_(std::make_unique<detail::SimulationState>(rules, nullptr, std::move(options))) {}
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::start() {
    const detail::StateRule& first = state_->universe.rules.first_scene();
    if (!first.type) fail("the game has no first scene; call start(Scene{{}}) or first_scene<Scene>()");
    start_in({first.type, detail::first_value_of(first).get()});
}

void Simulation::start_in(detail::ValueRef scene) {
    state_->universe.start(detail::AnyValue{*scene.type, scene.value}, state_->options.injections);
    state_->end_tick({});
}

void Simulation::step(const InputFrame& frame) {
    if (!state_->universe.started()) start();
    const auto has_gone = [](const auto& entry) { return entry.observer.expired(); };
    if (!state_->universe.in_tick() && std::erase_if(state_->observers, has_gone) > 0) {
        state_->universe.router.update_watched();
    }
    state_->universe.run_tick(frame);
    state_->end_tick(frame.slot_files);
    detail::check_invariants(state_->universe);
}

void Simulation::step(int ticks) {
    for (int i = 0; i < ticks; ++i) {
        const detail::ScopeGuard take_input{[this] {
            state_->next_input.clear();
            state_->next_input.actions.swap(state_->taps);
        }};
        step(state_->next_input);
    }
}

void Simulation::press(Action action, int player) { next_input().actions.push_back({action, {1, 0}, player}); }
void Simulation::release(Action action, int player) { next_input().actions.push_back({action, {}, player}); }

void Simulation::tap(Action action, int player) {
    press(action, player);
    state_->taps.push_back({action, {}, player});
}

InputFrame& Simulation::next_input() { return state_->next_input; }
Tick Simulation::tick() const { return state_->universe.tick; }
bool Simulation::quit_requested() const { return state_->quit_requested; }
World& Simulation::world() { return state_->universe.scenes.top().world; }
const World& Simulation::world() const { return state_->universe.scenes.top().world; }
std::span<const World* const> Simulation::visible_worlds() const { return state_->visible_worlds; }
const Rulebook& Simulation::rules() const { return state_->universe.rules.book(); }
const SimulationOptions& Simulation::options() const { return state_->options; }
std::uint32_t Simulation::restores() const { return state_->restores; }

Observation Simulation::observe_type(const detail::TypeInfo* type, detail::Observer observer) {
    auto shared = std::make_shared<detail::Observer>(std::move(observer));
    state_->observers.push_back({type, shared});
    state_->universe.router.update_watched();
    return Observation{std::move(shared)};
}

void Simulation::keep(Observation observation) { state_->logs.push_back(std::move(observation)); }

Observation Simulation::trace(std::function<void(std::string_view)> write) {
    // An event that a listener delivers at once ends before that listener's own. Its line waits, so that a cause
    // always comes first.
    auto observer = [write = std::move(write), line = std::string{}, waiting = std::map<EventId, std::string>{},
                     &router = state_->universe.router](const World& world, const detail::AnyEvent& event) mutable {
        if (router.nested()) return detail::write_trace_line(world, event, waiting[world.event().id]);
        line.clear();
        detail::write_trace_line(world, event, line);
        write(line);
        for (const auto& [id, nested] : std::exchange(waiting, {})) write(nested);
    };
    return observe_type(nullptr, std::move(observer));
}

std::uint64_t Simulation::hash() const {
    return detail::hash_of(detail::tree_of(*this), state_->universe.scratch.bytes);
}
std::string Simulation::dump() const {
    return detail::state_json(detail::tree_of(*this), &detail::internals(world().assets()).names());
}

Snapshot Simulation::snapshot() const {
    return Snapshot{std::make_shared<const detail::SnapshotData>(capture(state_->universe, detail::CaptureMode::kept),
                                                                 state_->next_input, state_->taps,
                                                                 state_->quit_requested)};
}

void Simulation::restore(const Snapshot& snapshot) {
    const detail::SnapshotData& data = *snapshot.data_;
    state_->restore(data.tree);
    state_->next_input = data.next_input;
    state_->taps = data.taps;
    state_->quit_requested = data.quit_requested;
}

} // namespace reprise
