#include "../events/entt.hpp"
#include "rows.hpp"

#ifdef REPRISE_BENCH_ENTT

namespace reprise::bench::world {
namespace {

using namespace events;

/// The timers wait in a `std::priority_queue`. Listeners keep their storages at hand.
class EnttTimers {
public:
    EnttTimers() {
        dispatcher_.sink<Loaded>().connect<&EnttTimers::shoot>(*this);
        dispatcher_.sink<Shot>().connect<&EnttTimers::suffer>(*this);
        for (std::uint32_t index = 0; index < fighter_count; ++index) {
            const entt::entity entity = registry_.create();
            fighters_.emplace(entity);
            arm(entity, guns_.emplace(entity, (index + 1) % fighter_count));
        }
    }

    void run() {
        for (int tick = 0; tick < timer_ticks_a_run; ++tick, ++now_) {
            while (waiting_.top().order >> 32 <= now_) {
                const Loaded loaded{waiting_.top().to};
                waiting_.pop();
                dispatcher_.trigger(loaded);
            }
            dispatcher_.update<Shot>();
        }
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < fighter_count; ++i) sum = sum * 31 + fighters_.get(entt::entity{i}).wounds;
        return sum;
    }

private:
    struct Loaded {
        entt::entity to;
    };

    struct Shot {
        Hit hit;
        entt::entity to;
    };

    struct Waiting {
        std::uint64_t order;
        entt::entity to;

        bool operator<(const Waiting& other) const { return order > other.order; }
    };

    void arm(entt::entity entity, Gun& gun) { waiting_.push({(now_ + gun.reload()) << 32 | sent_++, entity}); }

    void shoot(const Loaded& loaded) {
        if (!guns_.contains(loaded.to)) return;
        Gun& gun = guns_.get(loaded.to);
        arm(loaded.to, gun);
        dispatcher_.enqueue(Shot{{gun.shots}, entt::entity{gun.next}});
    }

    void suffer(const Shot& shot) {
        if (fighters_.contains(shot.to)) fighters_.get(shot.to).suffer(shot.hit);
    }

    entt::registry registry_;
    entt::storage_for_t<Gun>& guns_ = registry_.storage<Gun>();
    entt::storage_for_t<Fighter>& fighters_ = registry_.storage<Fighter>();
    entt::dispatcher dispatcher_;
    std::priority_queue<Waiting> waiting_;
    std::uint64_t now_ = 0;
    std::uint32_t sent_ = 0;
};

} // namespace

void add_entt(Suite& suite) {
    using Bus = WithDelays<EnttBus>;
    suite.add<Queued<Bus, 1>>(world::row("queued-random"), "entt");
    suite.add<Queued<Bus, 32>>(world::row("queued-burst"), "entt");
    suite.add<Addressed<EnttPost, true>>(world::row("addressed"), "entt");
    suite.add<Delayed<Bus>>(world::row("delayed-10k"), "entt", 10'000U, 600U);
    suite.add<Delayed<Bus>>(world::row("delayed-1m"), "entt", 1'000'000U, 600U);
    suite.add<EnttTimers>(timers_row(), "entt");
}

} // namespace reprise::bench::world

#else

void reprise::bench::world::add_entt(Suite& suite) { suite.skip("entt"); }

#endif
