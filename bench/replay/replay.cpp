// What recordings, snapshots and checkpoints cost.
#include "../suite.hpp"
#include "fight.hpp"

#include "core/encoding.hpp"
#include "sim/internal.hpp"

#include <reprise/replay/recorder.hpp>

#include <fmt/core.h>

#include <bit>
#include <filesystem>

namespace reprise::bench {

struct Meadow {};
struct Reminder {
    int number = 0;
};

namespace {

constexpr int ticks_in_a_run = 20;
constexpr int many = 100'000;

std::string temporary(std::string_view name) { return std::filesystem::temp_directory_path() / name; }

/// Blobs of rock, as a mining game has.
TileMap cave(int side) {
    TileMap map{.size = {side, side}, .solid_tiles = {2}};
    Random random{1};
    for (int y = 0; y < side; y += 5) {
        for (int x = 0; x < side; x += 5) map.fill({x, y, 5, 5}, {random.chance(0.6f) ? 2U : 1U});
    }
    return map;
}

struct Unrecorded : Fight {
    void run() {
        for (int i = 0; i < ticks_in_a_run; ++i) sim_.step(next_input());
    }
};

class Recorded : public Fight {
public:
    explicit Recorded(const Rulebook& rules = horde::make_game()) : Fight(rules) { std::filesystem::remove(file_); }

    void run() {
        for (int i = 0; i < ticks_in_a_run; ++i) {
            recorder_.record(next_input());
            sim_.step(frame_);
        }
    }

private:
    std::string file_ = temporary("reprise-bench.rec");
    RunRecorder recorder_{sim_, file_};
};

/// The same fight, with or without much in its scene that does not change.
struct Still : Recorded {
    explicit Still(bool crowded) : Recorded(crowded ? crowded_game() : horde::make_game()) {}

    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the two sides have different hashes
    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        sim_.world().each(
            [&](const horde::Zombie&, const Transform& at) { sum += std::bit_cast<std::uint64_t>(at.position); });
        return sum;
    }

    static Game crowded_game() {
        Game game = horde::make_game();
        game.scene<horde::Play>().system([](World& world) {
            if (world.now() != 599) return;
            for (int i = 0; i < many; ++i) {
                world.spawn(Transform{static_cast<Vec2>(Vec2i{i % 300, i / 300} * 16)}, Sprite{});
                world.send(Reminder{i}, {.after = 1'000'000 + i % 5000});
            }
            world.spawn(cave(1000));
        });
        return game;
    }
};

/// Sprites that all move on each tick. That tick is not timed.
class Moving {
public:
    Moving() { sim_.start(Meadow{}); }

    std::uint64_t checksum() {
        sim_.step();
        after_tick();
        return sim_.tick();
    }
    virtual ~Moving() = default;

protected:
    virtual void after_tick() {}

    static Rulebook rules() {
        Rulebook book;
        book.scene<Meadow>()
            .on_enter([](World& world) {
                for (int i = 0; i < many; ++i) world.spawn(Transform{static_cast<Vec2>(Vec2i{i, i})}, Sprite{});
            })
            .each([](Transform& transform, const Sprite&) { transform.position.x += 1; });
        return book;
    }

    Simulation sim_{rules()};
    std::uint64_t sum_ = 0;
};

struct MovingChecked : Moving {
    void run() { sum_ += detail::tick_checksum(sim_); }
};

/// The bytes are as fresh in the cache as the sprites are.
class MovingHashed : public Moving {
public:
    void run() { sum_ += detail::hash_bytes(bytes_); }

private:
    void after_tick() override { std::ranges::fill(bytes_, static_cast<std::uint8_t>(sum_)); }

    detail::Bytes bytes_ = detail::Bytes(many * (sizeof(Transform) + sizeof(Sprite)));
};

struct OneTick : Fight {
    void run() { sim_.step(next_input()); }
};

/// Takes a snapshot after a tick, and goes back to the one before that tick.
class Snapshots : Fight {
public:
    Snapshots() { sim_.step(next_input()); }

    void run() {
        after_ = sim_.snapshot();
        sim_.restore(before_);
    }

    std::uint64_t checksum() {
        sim_.restore(before_ = after_);
        const std::uint64_t hash = Fight::checksum();
        sim_.step(next_input());
        return hash;
    }

private:
    Snapshot before_ = sim_.snapshot(), after_ = before_;
};

std::string describe_checkpoints() {
    constexpr int count = 256, side = 500;
    Rulebook rules;
    rules.scene<Meadow>().on_enter([](World& world) { world.spawn(cave(side)); }).each([](World& world, TileMap& map) {
        const auto now = static_cast<int>(world.now());
        map.set({now * 37 % side, now * 101 % side}, {3});
        world.send(TakeCheckpoint{.keep = count});
    });
    const std::size_t before = heap_in_use();
    Simulation sim{rules};
    sim.start(Meadow{});
    sim.step(count);
    const std::size_t held = heap_in_use() - before;
    const std::string file = temporary("reprise-bench.save");
    const double saving = seconds_of([&] { sim.save(file); });
    const std::uintmax_t saved = std::filesystem::file_size(file);
    Simulation loaded{rules};
    const double loading = seconds_of([&] { loaded.load(file); });
    std::filesystem::remove(file);
    if (loaded.hash() != sim.hash()) throw Error("the checkpoints were not loaded as they were saved");
    return fmt::format("{} checkpoints of a {} x {} map, a tile apart: {:.1f} MB in memory with the world; a save of "
                       "{:.2f} MB, written in {} and loaded in {}",
                       loaded.world().get<Saves>().checkpoints(), side, side, static_cast<double>(held) / 1e6,
                       static_cast<double>(saved) / 1e6, show_time(saving), show_time(loading));
}

} // namespace

void add_rows(Suite& suite) {
    const Row recording{"replay/recording", ticks_in_a_run, "tick"}, snapshot{"replay/snapshot"};
    const Row still{"replay/still", ticks_in_a_run, "tick"}, moving{"replay/moving", 1, "check"};
    suite.add<Recorded>(recording, ours);
    suite.add<Unrecorded>(recording, "off");
    suite.add<Still>(still, ours, true);
    suite.add<Still>(still, "alone", false);
    suite.add<MovingChecked>(moving, ours);
    suite.add<MovingHashed>(moving, "xxh3");
    suite.add<Snapshots>(snapshot, ours);
    suite.add<OneTick>(snapshot, "tick");
    suite.add_figure("replay/checkpoints", describe_checkpoints);
}

} // namespace reprise::bench
