// A small game with a bug left in on purpose; docs/debugging.md tracks it down.
// The arrows walk, and Enter places one of three bombs, which returns to the bag after it explodes.
#include <reprise/reprise.hpp>

#include <string>

namespace rp = reprise;

constexpr int bag_size = 3, fuse_ticks = 90, flame_ticks = 12;
constexpr float blast_radius = 26;

struct Cellar {
    rp::Vec2 hero{160, 100};
    int bombs_in_bag = bag_size;
};

struct Bomb {
    rp::Vec2 position{};
    bool burning = false;
    rp::Ticket fuse{};
};

struct Exploded {};
struct BombReturned {};
struct BurntOut {};

void walk(rp::World& world) {
    rp::Vec2& hero = world.get<Cellar>().hero;
    const rp::Vec2 next = hero + world.input().direction() * 80 * world.dt();
    if (rp::Rect{14, 34, 292, 132}.contains(next)) hero = next;
}

void lay_bomb(rp::World& world, const rp::ActionPressed& pressed) {
    Cellar& cellar = world.get<Cellar>();
    if (pressed.action != rp::actions::confirm || cellar.bombs_in_bag == 0) return;
    --cellar.bombs_in_bag;
    const auto bomb = world.spawn(Bomb{cellar.hero});
    world.get(bomb).fuse = world.send(Exploded{}, {.after = fuse_ticks, .to = bomb});
}

void explode(rp::World& world, const Exploded&, rp::Entity self, Bomb& bomb) {
    bomb.burning = true;
    world.send(BombReturned{}, {.from = self});
    world.send(BurntOut{}, {.after = flame_ticks, .to = self});
    world.each([&](rp::Entity near, Bomb& other) {
        if (other.burning || rp::distance(other.position, bomb.position) > blast_radius) return;
        other.burning = true;
        world.send(Exploded{}, {.to = near});
    });
}

bool no_bomb_is_made_or_lost(const rp::World& world) {
    int bombs = world.get<Cellar>().bombs_in_bag;
    world.each([&](const Bomb& bomb) { bombs += bomb.burning ? 0 : 1; });
    return bombs == bag_size;
}

void draw_bomb(rp::Canvas& canvas, rp::Vec2 at) {
    canvas.circle(at, 6, rp::Color::rgb(0x14121f));
    canvas.circle(at - rp::Vec2{2, 2}, 1.5f, rp::Color::rgb(0x8a8fb0));
    canvas.line(at + rp::Vec2{2, -5}, at + rp::Vec2{5, -9}, rp::Color::rgb(0xffd166));
}

void draw_cellar(const rp::World& world, rp::Canvas& canvas) {
    const Cellar& cellar = world.get<Cellar>();
    canvas.rect({6, 26, 308, 148}, rp::Color::rgb(0x3b3654));
    world.each([&](const Bomb& bomb) {
        if (!bomb.burning) return draw_bomb(canvas, bomb.position);
        canvas.circle(bomb.position, blast_radius, rp::Color::rgb(0xef6f3c).faded(0.7f));
        canvas.circle(bomb.position, blast_radius / 2, rp::Color::rgb(0xffd166));
    });
    canvas.circle(cellar.hero, 7, rp::Color::rgb(0x7fd8be));
    for (const float eye : {-3.f, 2.f})
        canvas.rect({cellar.hero.x + eye, cellar.hero.y - 3, 1, 3}, rp::Color::rgb(0x14121f));
    canvas.text("Bombs: " + std::to_string(cellar.bombs_in_bag) + " of " + std::to_string(bag_size), {8, 9});
    for (int bomb = 0; bomb < cellar.bombs_in_bag; ++bomb) draw_bomb(canvas, {304.f - 16 * bomb, 15});
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Bombs", .background = rp::Color::rgb(0x5c5478)}};
    game.scene<Cellar>()
        .system(walk)
        .on(lay_bomb)
        .on(explode)
        .on([](rp::World& world, const BombReturned&) { ++world.get<Cellar>().bombs_in_bag; })
        .on([](rp::World& world, const BurntOut&, rp::Handle<Bomb> bomb) { world.destroy(bomb); })
        .invariant("there are three bombs", no_bomb_is_made_or_lost)
        .draw(draw_cellar);
    return game.run<Cellar>(argc, argv);
}
