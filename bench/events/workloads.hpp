#pragma once

// The event workloads, written once for all sides. A side is a `Bus` with:
//   listen<Event, &Tally::method>(tally)   send_now(event)   send(event)   send_after(event, ticks)   tick()
// and a `Post`, which delivers each `Hit` to one of many `Fighter`s, with:
//   send_now(hit, index)   send(hit, index)   tick()   fighter(index)

#include "../dice.hpp"
#include "../suite.hpp"

#include <array>
#include <utility>

namespace reprise::bench::events {

constexpr int type_count = 16;

template <int type>
struct Event {
    static constexpr int number = type;
    std::uint32_t value = 0;
    std::uint32_t extra = 0;
};

/// A listener. Each instance of `hear` is different code, as the listeners of a game are.
struct Tally {
    std::uint64_t sum = 0;
    std::uint32_t count = 0;

    template <int type, int position>
    void hear(const Event<type>& event) {
        sum += event.value * (type * 8 + position + 1ULL) + event.extra;
        if constexpr (position == 0) ++count;
    }
};

template <int count, class Visit>
void each_number(const Visit& visit) {
    [&]<int... number>(std::integer_sequence<int, number...>) {
        (visit(std::integral_constant<int, number>{}), ...);
    }(std::make_integer_sequence<int, count>{});
}

/// A bus with `listeners` listeners on each of `types` types.
template <class Bus, int types, int listeners>
struct Audience {
    std::array<Tally, listeners> tallies{};
    Bus bus;

    Audience() {
        each_number<types * listeners>([this]<int n>(std::integral_constant<int, n>) {
            constexpr int type = n / listeners;
            constexpr int position = n % listeners;
            bus.template listen<Event<type>, &Tally::hear<type, position>>(tallies[position]);
        });
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (const Tally& tally : tallies) sum = sum * 31 + tally.sum;
        return sum;
    }
};

constexpr int events_a_run = 200'000;

template <class Bus, int listeners>
class Immediate {
public:
    void run() {
        for (std::uint32_t i = 0; i < events_a_run; ++i) audience_.bus.send_now(Event<0>{i, 1});
    }

    std::uint64_t checksum() const { return audience_.checksum(); }

private:
    Audience<Bus, 1, listeners> audience_;
};

/// For each type, a function that sends one: the stand-in for the many places in a game that send.
template <class Bus, bool delayed>
constexpr auto senders = [] {
    std::array<void (*)(Bus&, std::uint32_t, std::uint32_t), type_count> table{};
    [&]<int... type>(std::integer_sequence<int, type...>) {
        table = {[](Bus& bus, std::uint32_t value, std::uint32_t extra) {
            if constexpr (delayed) {
                bus.send_after(Event<type>{value, extra}, extra);
            } else {
                bus.send(Event<type>{value, extra});
            }
        }...};
    }(std::make_integer_sequence<int, type_count>{});
    return table;
}();

/// 1,000 events a tick, in runs of `run_length` of one random type.
template <class Bus, std::uint32_t run_length>
class Queued {
public:
    void run() {
        Dice dice = dice_;
        std::uint32_t type = 0;
        for (int tick = 0; tick < events_a_run / 1000; ++tick) {
            for (std::uint32_t i = 0; i < 1000; ++i) {
                if (i % run_length == 0) type = dice.below(type_count);
                senders<Bus, false>[type](audience_.bus, i, type);
            }
            audience_.bus.tick();
        }
        dice_ = dice;
    }

    std::uint64_t checksum() const { return audience_.checksum(); }

private:
    Audience<Bus, type_count, 2> audience_;
    Dice dice_;
};

/// Keeps `pending` events of random types waiting, each for 1 to `longest` ticks.
template <class Bus>
class Delayed {
public:
    Delayed(std::uint32_t pending, std::uint32_t longest) : pending_(pending), longest_(longest) {
        // The lesser of two delays is distributed as the time left is in the long run, so it starts out steady.
        for (; sent_ < pending_; ++sent_) {
            const std::uint32_t first = dice_.below(longest_);
            const std::uint32_t second = dice_.below(longest_);
            senders<Bus, true>[dice_.below(type_count)](audience_.bus, sent_, 1 + (first < second ? first : second));
        }
        // Replacing them all once leaves each side's memory as it is in the long run, too.
        while (goal_ < pending_) run();
    }

    /// Ticks until it has delivered `events_a_run` more events than it was last asked for.
    void run() {
        goal_ += events_a_run;
        while (delivered() < goal_) tick();
    }

    std::uint64_t checksum() const { return audience_.checksum(); }

    void tick() {
        if (const std::uint32_t wanted = delivered() + pending_; sent_ != wanted) {
            Dice dice = dice_;
            for (std::uint32_t i = sent_; i != wanted; ++i) {
                const std::uint32_t type = dice.below(type_count);
                senders<Bus, true>[type](audience_.bus, i, 1 + dice.below(longest_));
            }
            dice_ = dice;
            sent_ = wanted;
        }
        audience_.bus.tick();
    }

    const Bus& bus() const { return audience_.bus; }

private:
    std::uint32_t delivered() const { return audience_.tallies[0].count; }

    Audience<Bus, type_count, 2> audience_;
    Dice dice_;
    std::uint32_t pending_;
    std::uint32_t longest_;
    std::uint32_t sent_ = 0;
    std::uint32_t goal_ = 0;
};

constexpr std::uint32_t fighter_count = 10'000;

struct Hit {
    std::uint32_t damage = 0;
};

struct Fighter {
    std::uint64_t wounds = 0;

    void suffer(const Hit& hit) { wounds += hit.damage; }
};

/// 1,000 events a tick, each to a random one of 10,000 entities.
template <class Post, bool queued>
class Addressed {
public:
    void run() {
        Dice dice = dice_;
        for (int tick = 0; tick < events_a_run / 1000; ++tick) {
            for (std::uint32_t i = 0; i < 1000; ++i) {
                if constexpr (queued) {
                    post_.send(Hit{i}, dice.below(fighter_count));
                } else {
                    post_.send_now(Hit{i}, dice.below(fighter_count));
                }
            }
            post_.tick();
        }
        dice_ = dice;
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        for (std::uint32_t index = 0; index < fighter_count; ++index) sum = sum * 31 + post_.fighter(index).wounds;
        return sum;
    }

private:
    Post post_;
    Dice dice_;
};

inline Row row(const std::string& name) { return {"events/" + name, events_a_run, "event"}; }

/// The rows that have no delays.
template <class Bus, class Post>
void add_prompt_rows(Suite& suite, const std::string& side) {
    suite.add<Immediate<Bus, 1>>(row("now-1"), side);
    suite.add<Immediate<Bus, 8>>(row("now-8"), side);
    suite.add<Queued<Bus, 1>>(row("queued-random"), side);
    suite.add<Queued<Bus, 32>>(row("queued-burst"), side);
    suite.add<Addressed<Post, true>>(row("addressed"), side);
    suite.add<Addressed<Post, false>>(row("addressed-now"), side);
}

template <class Bus, class FarBus = Bus>
void add_delayed_rows(Suite& suite, const std::string& side) {
    suite.add<Delayed<Bus>>(row("delayed-100"), side, 100U, 600U);
    suite.add<Delayed<Bus>>(row("delayed-10k"), side, 10'000U, 600U);
    suite.add<Delayed<Bus>>(row("delayed-1m"), side, 1'000'000U, 600U);
    suite.add<Delayed<FarBus>>(row("delayed-far"), side, 10'000U, 36'000U);
}

template <class Bus, class Post>
void add_all_rows(Suite& suite, const std::string& side) {
    add_prompt_rows<Bus, Post>(suite, side);
    add_delayed_rows<Bus>(suite, side);
}

void add_entt(Suite& suite);
void add_sigc(Suite& suite);
void add_home_made(Suite& suite);

} // namespace reprise::bench::events
