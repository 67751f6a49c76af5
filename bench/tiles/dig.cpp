// tiles/dig  A tick that changes one tile of a 1,000 x 1,000 cave with a `MapCollider`, on whose rock 20 balls lie, and
//            then a snapshot and a hash of the state. The peer `small` is the same engine with a cave of 100 x 100,
//            which the large one repeats. The checksum is of where the balls are.
#include "dig.hpp"

#include "../dice.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/sim/simulation.hpp>

#include <bit>
#include <optional>

namespace reprise::bench {

struct Mine {};

namespace {

constexpr int small_side = 100, large_side = 1000, blob = 5, ticks_in_a_run = 10;
constexpr Tile air{1}, rock{2};

/// Blobs of rock, in a wall that keeps the balls in.
TileMap cave_of(int side) {
    TileMap map{.size = {side, side}, .solid_tiles = {rock.id}};
    for (int y = 0; y < side; y += blob) {
        for (int x = 0; x < side; x += blob) {
            const int column = x % small_side / blob, row = y % small_side / blob;
            const bool is_wall = std::min(column, row) == 0 || std::max(column, row) == small_side / blob - 1;
            Random random{static_cast<std::uint64_t>(row * small_side + column)};
            map.fill({x, y, blob, blob}, is_wall || (row != 2 && random.chance(0.6f)) ? rock : air);
        }
    }
    return map;
}

Rulebook no_rules() {
    Rulebook book;
    book.scene<Mine>().state(Physics{.gravity = {0, 900}});
    return book;
}

class Digging {
public:
    explicit Digging(int side) {
        sim_.start(Mine{});
        map_ = sim_.world().spawn(cave_of(side), MapCollider{});
        for (int i = 0; i < 20; ++i) {
            sim_.world().spawn(Transform{{100 + 70 * static_cast<float>(i), 200}}, Body{}, Collider{Circle{6}});
        }
        sim_.step();
    }

    void run() {
        for (int tick = 0; tick < ticks_in_a_run; ++tick) {
            const auto inside = [&] { return blob + static_cast<int>(dice_.below(small_side - 4 * blob)); };
            const Vec2i cell{inside(), inside()};
            sim_.world().get(map_).set(cell, MapView(sim_.world()).tile(cell) == rock ? air : rock);
            sim_.step();
            snapshot_ = sim_.snapshot();
            sim_.hash();
        }
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = 0;
        sim_.world().each([&](const Transform& at) { sum = sum * 31 + std::bit_cast<std::uint64_t>(at.position); });
        return sum;
    }

private:
    Simulation sim_{no_rules()};
    Handle<TileMap> map_;
    Dice dice_;
    std::optional<Snapshot> snapshot_;
};

} // namespace

void add_digging(Suite& suite) {
    const Row row{"tiles/dig", ticks_in_a_run, "tick", 20};
    suite.add<Digging>(row, ours, large_side);
    suite.add<Digging>(row, "small", small_side);
}

} // namespace reprise::bench
