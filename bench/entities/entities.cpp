// The entity workloads, written once for all sides. EnTT is given views and storages that it keeps at hand, so that it
// never looks a type up, and for iteration an owning group, its fastest way. The floor is plain arrays, with no check
// that a handle is alive.

#include "../dice.hpp"
#include "components.hpp"

#include <reprise/sim/simulation.hpp>

#include <fmt/format.h>

#include <bit>
#include <utility>

#ifdef REPRISE_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

namespace reprise::bench::entities {

class OurStore {
public:
    using Id = Entity;

    Id spawn(Position position, Velocity velocity, Health health) { return world_.spawn(position, velocity, health); }
    void destroy(Id id) { world_.destroy(id); }
    const Position* find(Id id) const { return world_.try_get<Position>(id); }
    void each(const auto& visit) { world_.each(visit); }

private:
    static Simulation started() {
        Rulebook rules;
        rules.scene<Arena>();
        Simulation simulation{rules};
        simulation.start(Arena{});
        return simulation;
    }

    Simulation simulation_ = started();
    World& world_ = simulation_.world();
};

#ifdef REPRISE_BENCH_ENTT
class EnttStore {
public:
    using Id = entt::entity;

    Id spawn(Position position, Velocity velocity, Health health) {
        const Id id = registry_.create();
        positions_.emplace(id, position);
        velocities_.emplace(id, velocity);
        healths_.emplace(id, health);
        return id;
    }

    void destroy(Id id) { registry_.destroy(id); }
    const Position* find(Id id) const { return positions_.contains(id) ? &positions_.get(id) : nullptr; }

protected:
    entt::registry registry_;
    entt::storage_for_t<Position>& positions_ = registry_.storage<Position>();
    entt::storage_for_t<Velocity>& velocities_ = registry_.storage<Velocity>();
    entt::storage_for_t<Health>& healths_ = registry_.storage<Health>();
};

/// A group slows spawning and destroying, so the other rows do without.
class EnttGroupStore : public EnttStore {
public:
    void each(const auto& visit) { moving_.each(visit); }

private:
    decltype(registry_.group<Position, Velocity>()) moving_ = registry_.group<Position, Velocity>();
};
#endif

class BareStore {
public:
    using Id = std::uint32_t;

    Id spawn(Position position, Velocity velocity, Health health) {
        if (free_.empty()) {
            free_.push_back(static_cast<Id>(positions_.size()));
            positions_.emplace_back();
            velocities_.emplace_back();
            healths_.emplace_back();
        }
        const Id id = free_.back();
        free_.pop_back();
        positions_[id] = position;
        velocities_[id] = velocity;
        healths_[id] = health;
        return id;
    }

    void destroy(Id id) { free_.push_back(id); }
    const Position* find(Id id) const { return &positions_[id]; }

    void each(const auto& visit) {
        for (std::size_t id = 0; id < positions_.size(); ++id) visit(positions_[id], velocities_[id]);
    }

private:
    std::vector<Position> positions_;
    std::vector<Velocity> velocities_;
    std::vector<Health> healths_;
    std::vector<Id> free_;
};

constexpr std::uint32_t crowd = 100'000;
constexpr std::uint32_t wave = 10'000;
constexpr int passes_a_run = 10;

template <class Store>
class Populated {
public:
    explicit Populated(std::uint32_t count) : ids_(count), order_(count) {
        Dice dice;
        for (std::uint32_t i = 0; i < count; ++i) {
            order_[i] = i;
            std::swap(order_[i], order_[dice.below(i + 1)]);
        }
        spawn_all();
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = found_;
        for (const auto id : ids_) sum = sum * 31 + std::bit_cast<std::uint64_t>(*store_.find(id));
        return sum;
    }

protected:
    /// Leaves the handles in random order.
    void spawn_all() {
        for (std::uint32_t i = 0; i < ids_.size(); ++i) {
            const auto number = static_cast<float>(++spawned_ % 1024);
            ids_[order_[i]] = store_.spawn({number, 1}, {1, number}, {i});
        }
    }

    Store store_;
    std::vector<typename Store::Id> ids_;
    std::uint64_t found_ = 0;

private:
    std::vector<std::uint32_t> order_;
    std::uint32_t spawned_ = 0;
};

template <class Store>
struct Iterate : Populated<Store> {
    using Populated<Store>::Populated;

    void run() {
        for (int pass = 0; pass < passes_a_run; ++pass) {
            this->store_.each([](Position& position, const Velocity& velocity) {
                position.x += velocity.x * 0.25F;
                position.y += velocity.y * 0.25F;
            });
        }
    }
};

/// Destroys all in random order, and spawns as many.
template <class Store>
struct Churn : Populated<Store> {
    using Populated<Store>::Populated;

    void run() {
        for (int pass = 0; pass < passes_a_run; ++pass) {
            for (const auto id : this->ids_) this->store_.destroy(id);
            this->spawn_all();
        }
    }
};

template <class Store>
struct LookUp : Populated<Store> {
    using Populated<Store>::Populated;

    void run() {
        std::uint64_t sum = 0;
        for (int pass = 0; pass < passes_a_run; ++pass) {
            for (const auto id : this->ids_) {
                if (const Position* position = this->store_.find(id)) sum += std::bit_cast<std::uint32_t>(position->x);
            }
        }
        this->found_ += sum;
    }
};

template <class Store>
void add_iteration(Suite& suite, const std::string& side) {
    suite.add<Iterate<Store>>({"entities/iterate", crowd * passes_a_run, "entity"}, side, crowd);
}

template <class Store>
void add_side(Suite& suite, const std::string& side) {
    suite.add<Churn<Store>>({"entities/churn", wave * passes_a_run, "entity"}, side, wave);
    suite.add<LookUp<Store>>({"entities/lookup", crowd * passes_a_run, "look-up"}, side, crowd);
}

std::string describe_size(std::uint32_t count) {
    OurStore store;
    const std::size_t before = heap_in_use();
    const double spawning = seconds_of([&] {
        for (std::uint32_t i = 0; i < count; ++i) store.spawn({}, {1, 1}, {i});
    });
    const std::size_t bytes = heap_in_use() - before;
    std::vector<double> passes(21);
    for (double& time : passes) {
        time = seconds_of(
            [&] { store.each([](Position& position, const Velocity& velocity) { position.x += velocity.x; }); });
    }
    return fmt::format("{} entities: spawned in {}, visited in {}; {} bytes for each, {} of them components", count,
                       show_time(spawning), show_time(median(passes)), bytes / count,
                       sizeof(Position) + sizeof(Velocity) + sizeof(Health));
}

} // namespace reprise::bench::entities

void reprise::bench::add_rows(Suite& suite) {
    using namespace entities;
    add_iteration<OurStore>(suite, ours);
    add_side<OurStore>(suite, ours);
#ifdef REPRISE_BENCH_ENTT
    add_iteration<EnttGroupStore>(suite, "entt-group");
    add_side<EnttStore>(suite, "entt");
#else
    suite.skip("entt");
#endif
    add_iteration<BareStore>(suite, bare);
    add_side<BareStore>(suite, bare);
    add_toggle(suite);
    suite.add_figure("entities/size-100k", [] { return describe_size(100'000); });
    suite.add_figure("entities/size-1m", [] { return describe_size(1'000'000); });
}
