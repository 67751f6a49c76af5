#pragma once

#include <reprise/core/error.hpp>
#include <reprise/world/input_frame.hpp>
#include <reprise/world/rules.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace reprise {

namespace detail {

struct SnapshotData;

/// An event of any type, as it is delivered.
struct AnyEvent {
    const TypeInfo& type;
    const void* value;
    int listeners; ///< how many ran for it; known only to an observer of all types
};

using Observer = std::function<void(const World&, const AnyEvent&)>;
struct SimulationState;

} // namespace detail

/// All that a run starts from, beside the game's code and assets.
struct SimulationOptions {
    std::uint64_t seed = 0;      ///< of all random streams
    Vec2i screen_size{320, 180}; ///< in logical pixels
    int ticks_per_second = 60;   ///< from 1 to 1000
    /// Applied before `GameStarted`: the game's flags and stored values.
    std::vector<Injection> injections{};
};

/// The whole state between two ticks, in memory. It is exact on the build that took it, and cheap to copy.
class Snapshot {
public:
    /// The run's tick that comes next.
    Tick tick() const;

private:
    friend class Simulation;
    friend struct detail::SimulationState;
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData> data) : data_(std::move(data)) {}
    std::shared_ptr<const detail::SnapshotData> data_;
};

/// Thrown when a `Rules::invariant` is false. The tick is complete, so the state can be read; `Game::run` returns 1.
class BrokenInvariant : public Error {
public:
    /// Has the constructor of `Error`.
    using Error::Error;
};

/// An event that `Simulation::log` collected.
template <class Event>
struct Logged : EventInfo {
    Event event;
};

/// Keeps an observer attached until this is destroyed. Either may outlive the simulation.
class [[nodiscard]] Observation {
public:
    Observation() = default;

private:
    friend class Simulation;
    explicit Observation(std::shared_ptr<detail::Observer> observer) : observer_(std::move(observer)) {}
    std::shared_ptr<detail::Observer> observer_;
};

/// Runs a game headless, tick by tick: for unit tests, for tools, and inside `Game::run`.
///
///     rp::Simulation sim{rules};
///     const auto& falls = sim.log<FallEnded>();
///     sim.start(Play{});
///     sim.tap(rp::actions::down);
///     sim.step(60);
///
/// If a rule throws, the tick is left half done: restore a snapshot before going on.
class Simulation {
public:
    /// Copies the rules. `assets` must outlive the simulation.
    Simulation(const Rulebook& rules, const Assets& assets, SimulationOptions options = {});
    /// For a game with no assets.
    explicit Simulation(const Rulebook& rules, SimulationOptions options = {});
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Sends `GameStarted` and enters the rulebook's first scene. The first `step` does so if need be.
    void start();
    /// Starts in another scene.
    template <class Scene>
    void start(Scene scene) {
        start_in({&detail::type_of<Scene>(), &scene});
    }

    /// Runs ticks; the first takes the input given since the last.
    void step(int ticks = 1);
    /// Runs one tick with this input and no other.
    void step(const InputFrame& frame);
    /// The run's tick that comes next, which is how many have run.
    Tick tick() const;
    /// Whether `QuitRequested` was delivered.
    bool quit_requested() const;

    // Input for the next `step(ticks)`.
    /// Holds a button down until `release`.
    void press(Action action, int player = 0);
    /// Ends a `press`.
    void release(Action action, int player = 0);
    /// Holds a button for one tick.
    void tap(Action action, int player = 0);
    /// For axes, the pointer, text and the rest.
    InputFrame& next_input();

    /// The top scene, or the game-wide world before the start. A test may change it; a recording would miss that.
    World& world();
    const World& world() const;
    /// The scenes that are drawn, bottom first, and last the game-wide world. Valid until the next tick or restore.
    std::span<const World* const> visible_worlds() const;
    /// The game's rules, followed by the engine's.
    const Rulebook& rules() const;
    /// The options that it was made with. After a load or a restore, the seed is that run's.
    const SimulationOptions& options() const;

    /// Calls `observer(const World&, const Event&)` for each such event, just before its listeners.
    /// An observer may capture; `World::event()` tells it the rest about the event.
    template <class Event, class F>
    Observation observe(F observer) {
        return observe_type(&detail::type_of<Event>(), [observer = std::move(observer)](
                                                           const World& world, const detail::AnyEvent& event) mutable {
            observer(world, detail::as<Event>(event.value));
        });
    }

    /// A list that gains each such event from now on. It lives as long as the simulation.
    template <class Event>
    const std::vector<Logged<Event>>& log() {
        auto heard = std::make_shared<std::vector<Logged<Event>>>();
        keep(observe<Event>(
            [heard](const World& world, const Event& event) { heard->push_back({world.event(), event}); }));
        return *heard;
    }

    /// Calls `write` with a line of JSON, as `--trace` writes it, for each event once its listeners are done.
    Observation trace(std::function<void(std::string_view line)> write);

    /// A hash of the whole state.
    std::uint64_t hash() const;
    /// The whole state as JSON, for reading.
    std::string dump() const;
    /// A copy of the whole state, for `restore`.
    Snapshot snapshot() const;
    /// Restores everything: the run's tick, held input and the input that was given for the next step too. The
    /// snapshot may come from another simulation of the same game. References into the world do not survive.
    void restore(const Snapshot& snapshot);
    /// Writes the whole state, checkpoints and slots too, to a save that later builds can load. A failure throws
    /// an `Error` and leaves any earlier file whole.
    void save(const std::string& file) const;
    /// Goes on from a save, with its tick and seed, and returns a warning for each kind of data that was lost.
    /// A file that cannot be used throws an `Error` and changes nothing.
    std::vector<std::string> load(const std::string& file);
    /// Counts loads and restores, so that the presentation can drop its caches when the state jumps.
    std::uint32_t restores() const;

private:
    friend struct detail::SimulationState;
    void start_in(detail::ValueRef scene);
    Observation observe_type(const detail::TypeInfo* type, detail::Observer observer);
    void keep(Observation observation);

    std::unique_ptr<detail::SimulationState> state_;
};

} // namespace reprise
