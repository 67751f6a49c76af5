#include "rows.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise::bench::world {

using events::Event;
using events::events_a_run;
using events::Fighter;
using events::fighter_count;
using events::Hit;
using events::Tally;
using events::type_count;

/// The one scene of each row.
struct Arena {
    std::array<Tally, 2> tallies{};
    Dice dice{};
    std::uint32_t pending = 0;
    std::uint32_t longest = 0;
    std::uint32_t sent = 0;
};

struct Loaded {};

namespace {

/// The entities are the first of their simulation, so this is how a game would keep them, less the list.
Entity fighter(std::uint32_t index) { return {index, 1}; }

class Playing {
protected:
    Playing(const Rulebook& rules, Arena arena) : simulation_(rules) { simulation_.start(arena); }

    const Arena& arena() const { return simulation_.world().get<Arena>(); }

    std::uint64_t sum_of_tallies() const { return arena().tallies[0].sum * 31 + arena().tallies[1].sum; }

    std::uint64_t sum_of_wounds() const {
        std::uint64_t sum = 0;
        for (std::uint32_t index = 0; index < fighter_count; ++index) {
            sum = sum * 31 + simulation_.world().get<Fighter>(fighter(index)).wounds;
        }
        return sum;
    }

    Simulation simulation_;
};

/// Two listeners on each type.
Rulebook with_audience() {
    Rulebook rules;
    events::each_number<type_count * 2>([&]<int n>(std::integral_constant<int, n>) {
        rules.scene<Arena>().on([](World& world, const Event<n / 2>& event) {
            world.get<Arena>().tallies[n % 2].template hear<n / 2, n % 2>(event);
        });
    });
    return rules;
}

/// For each type, a function that sends one: the stand-in for the many places in a game that send.
template <bool delayed>
constexpr auto senders = []<int... type>(std::integer_sequence<int, type...>) {
    return std::array{+[](World& world, std::uint32_t value, std::uint32_t extra) {
        world.send(Event<type>{value, extra}, {.after = delayed ? extra : 0});
    }...};
}(std::make_integer_sequence<int, type_count>{});

template <std::uint32_t run_length>
struct Queued : Playing {
    Queued() : Playing(rules(), {}) {}

    void run() { simulation_.step(events_a_run / 1000); }
    std::uint64_t checksum() const { return sum_of_tallies(); }

    static Rulebook rules() {
        Rulebook book = with_audience();
        book.scene<Arena>().system([](World& world) {
            Dice dice = world.get<Arena>().dice;
            std::uint32_t type = 0;
            for (std::uint32_t i = 0; i < 1000; ++i) {
                if (i % run_length == 0) type = dice.below(type_count);
                senders<false>[type](world, i, type);
            }
            world.get<Arena>().dice = dice;
        });
        return book;
    }
};

class Delayed : Playing {
public:
    Delayed(std::uint32_t pending, std::uint32_t longest) : Playing(rules(), {.pending = pending, .longest = longest}) {
        while (goal_ < pending) run();
    }

    void run() {
        goal_ += events_a_run;
        for (const Tally& first = arena().tallies[0]; first.count < goal_;) simulation_.step();
    }

    std::uint64_t checksum() const { return sum_of_tallies(); }

private:
    static void fill(World& world) {
        Arena& arena = world.get<Arena>();
        for (; arena.sent < arena.pending; ++arena.sent) {
            const std::uint32_t first = arena.dice.below(arena.longest);
            const std::uint32_t second = arena.dice.below(arena.longest);
            senders<true>[arena.dice.below(type_count)](world, arena.sent, 1 + (first < second ? first : second));
        }
    }

    static void top_up(World& world) {
        Arena& arena = world.get<Arena>();
        const std::uint32_t wanted = arena.tallies[0].count + arena.pending;
        Dice dice = arena.dice;
        for (std::uint32_t i = arena.sent; i != wanted; ++i) {
            const std::uint32_t type = dice.below(type_count);
            senders<true>[type](world, i, 1 + dice.below(arena.longest));
        }
        arena.dice = dice;
        arena.sent = wanted;
    }

    static Rulebook rules() {
        Rulebook book = with_audience();
        // Before the tick's due events, as the peer sends.
        book.scene<Arena>().on_enter(fill).system(top_up, {.stage = Stage::input});
        return book;
    }

    std::uint32_t goal_ = 0;
};

struct Addressed : Playing {
    Addressed() : Playing(rules(), {}) {}

    void run() { simulation_.step(events_a_run / 1000); }
    std::uint64_t checksum() const { return sum_of_wounds(); }

    static Rulebook rules() {
        Rulebook book;
        Rules& scene = book.scene<Arena>();
        scene.on_enter([](World& world) {
            for (std::uint32_t index = 0; index < fighter_count; ++index) world.spawn(Fighter{});
        });
        scene.system([](World& world) {
            Dice dice = world.get<Arena>().dice;
            for (std::uint32_t i = 0; i < 1000; ++i) world.send(Hit{i}, {.to = fighter(dice.below(fighter_count))});
            world.get<Arena>().dice = dice;
        });
        scene.on([](World&, const Hit& hit, Fighter& target) { target.suffer(hit); });
        return book;
    }
};

struct Timers : Playing {
    Timers() : Playing(rules(), {}) {}

    void run() { simulation_.step(timer_ticks_a_run); }
    std::uint64_t checksum() const { return sum_of_wounds(); }

    static Rulebook rules() {
        Rulebook book;
        Rules& scene = book.scene<Arena>();
        scene.on_enter([](World& world) {
            for (std::uint32_t index = 0; index < fighter_count; ++index) {
                const Handle<Gun> gun = world.spawn(Gun{(index + 1) % fighter_count}, Fighter{});
                world.send(Loaded{}, {.after = world.get(gun).reload(), .to = gun});
            }
        });
        scene.on([](World& world, const Loaded&, Entity self, Gun& gun) {
            world.send(Loaded{}, {.after = gun.reload(), .to = self});
            world.send(Hit{gun.shots}, {.to = fighter(gun.next)});
        });
        scene.on([](World&, const Hit& hit, Fighter& target) { target.suffer(hit); });
        return book;
    }
};

} // namespace
} // namespace reprise::bench::world

void reprise::bench::add_rows(Suite& suite) {
    using namespace world;
    suite.add<Queued<1>>(row("queued-random"), ours);
    suite.add<Queued<32>>(row("queued-burst"), ours);
    suite.add<Addressed>(row("addressed"), ours);
    suite.add<Delayed>(row("delayed-10k"), ours, 10'000U, 600U);
    suite.add<Delayed>(row("delayed-1m"), ours, 1'000'000U, 600U);
    suite.add<Timers>(timers_row(), ours);
    add_entt(suite);
}
