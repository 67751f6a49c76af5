// 5,000 entities with three components gain a fourth on one tick, and lose it on the next. Ours do so in a system.

#include "components.hpp"

#include <reprise/sim/simulation.hpp>

#ifdef REPRISE_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

namespace reprise::bench::entities {

struct Burners {
    std::vector<Entity> all;
    bool burning = false;
};

namespace {

constexpr std::uint32_t burners = 5000;
/// Odd, so that every other run ends with the component there.
constexpr int ticks_a_run = 21;

class OurToggle {
public:
    OurToggle() { simulation_.start(Burners{}); }

    void run() { simulation_.step(ticks_a_run); }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        simulation_.world().each([&](const Health& health, const Burning& fire) { sum += health.points ^ fire.ticks; });
        return sum;
    }

private:
    static Rulebook rules() {
        Rulebook book;
        Rules& scene = book.scene<Burners>();
        scene.on_enter([](World& world) {
            for (std::uint32_t i = 0; i < burners; ++i) {
                world.get<Burners>().all.push_back(world.spawn(Position{}, Velocity{}, Health{i}));
            }
        });
        scene.system([](World& world) {
            Burners& state = world.get<Burners>();
            state.burning = !state.burning;
            if (state.burning) {
                for (const Entity entity : state.all) world.add(entity, Burning{3});
            } else {
                for (const Entity entity : state.all) world.remove<Burning>(entity);
            }
        });
        return book;
    }

    Simulation simulation_{rules()};
};

#ifdef REPRISE_BENCH_ENTT
class EnttToggle {
public:
    EnttToggle() {
        for (std::uint32_t i = 0; i < burners; ++i) {
            const entt::entity entity = all_.emplace_back(registry_.create());
            registry_.emplace<Position>(entity);
            registry_.emplace<Velocity>(entity);
            registry_.emplace<Health>(entity, i);
        }
    }

    void run() {
        for (int tick = 0; tick < ticks_a_run; ++tick) {
            if (fires_.empty()) {
                for (const entt::entity entity : all_) fires_.emplace(entity, 3U);
            } else {
                for (const entt::entity entity : all_) fires_.remove(entity);
            }
        }
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (const auto [entity, fire] : fires_.each()) sum += registry_.get<Health>(entity).points ^ fire.ticks;
        return sum;
    }

private:
    entt::registry registry_;
    entt::storage_for_t<Burning>& fires_ = registry_.storage<Burning>();
    std::vector<entt::entity> all_;
};
#endif

} // namespace

void add_toggle(Suite& suite) {
    const Row row{"entities/toggle", burners * ticks_a_run, "add or remove"};
    suite.add<OurToggle>(row, ours);
#ifdef REPRISE_BENCH_ENTT
    suite.add<EnttToggle>(row, "entt");
#endif
}

} // namespace reprise::bench::entities
