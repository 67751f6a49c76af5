// physics/bullets  5,000 bullets bounce about a screen among 100 targets. Ours are sensors on kinematic bodies, masked
//                  from each other, and the targets' listeners count their contacts. In the peer `queries` they have no
//                  part in physics: a system moves each and calls `each_in_circle`. Both must find the same overlaps.
#include "bullets.hpp"

#include <reprise/components/transform.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/physics/contact.hpp>
#include <reprise/physics/queries.hpp>
#include <reprise/sim/simulation.hpp>

#include <cmath>

namespace reprise::bench {

struct Range {
    int overlaps = 0;
};

struct Target {};

struct Bullet {
    Vec2 velocity{};
};

namespace {

constexpr Rect screen{0, 0, 1920, 1080};
constexpr Layers targets = collision_layer(1), bullets = collision_layer(2);
// All places are whole pixels, and no distance between two is near the sum of the radii. So rounding decides no
// overlap.
constexpr float target_radius = 16, bullet_radius = 5.8f;
constexpr int ticks_a_second = 64;

Vec2 whole(Vec2 point) { return {std::round(point.x), std::round(point.y)}; }

void bounce(Bullet& bullet, const Transform& at) {
    const Vec2 inwards = screen.center() - at.position;
    if (std::abs(inwards.x) > screen.width / 2) bullet.velocity.x = std::copysign(bullet.velocity.x, inwards.x);
    if (std::abs(inwards.y) > screen.height / 2) bullet.velocity.y = std::copysign(bullet.velocity.y, inwards.y);
}

Rulebook sensor_rules() {
    Rulebook book;
    book.scene<Range>()
        .each([](Bullet& bullet, const Transform& at, Body& body) {
            bounce(bullet, at);
            body.velocity = bullet.velocity;
        })
        .on([](World& world, const ContactBegan&, const Target&) { ++world.get<Range>().overlaps; })
        .on([](World& world, const ContactEnded&, const Target&) { --world.get<Range>().overlaps; });
    return book;
}

Rulebook query_rules() {
    Rulebook book;
    book.scene<Range>()
        .system([](World& world) { world.get<Range>().overlaps = 0; })
        .each([](World& world, Bullet& bullet, Transform& at) {
            bounce(bullet, at);
            at.position += bullet.velocity * world.dt();
            each_in_circle(world, at.position, bullet_radius, [&](Entity) { ++world.get<Range>().overlaps; });
        });
    return book;
}

class Volley {
public:
    explicit Volley(bool sensors)
        : sim_(sensors ? sensor_rules() : query_rules(), {.ticks_per_second = ticks_a_second}) {
        sim_.start(Range{});
        World& world = sim_.world();
        Random random{1};
        for (int i = 0; i < 100; ++i) {
            world.spawn(Target{}, Transform{whole(random.point_in(screen))},
                        Collider{.shape = Circle{target_radius}, .layers = targets});
        }
        for (int i = 0; i < 5000; ++i) {
            const Vec2 velocity = whole(random.direction() * 4.7f) * ticks_a_second;
            const Entity bullet = world.spawn(Bullet{velocity}, Transform{whole(random.point_in(screen))});
            if (!sensors) continue;
            world.add(bullet, Body{.type = BodyType::kinematic});
            world.add(bullet,
                      Collider{.shape = Circle{bullet_radius}, .sensor = true, .layers = bullets, .mask = targets});
        }
        sim_.step();
    }

    void run() { sim_.step(); }
    std::uint64_t checksum() const { return static_cast<std::uint64_t>(sim_.world().get<Range>().overlaps); }

private:
    Simulation sim_;
};

} // namespace

void add_bullets(Suite& suite) {
    const Row row{"physics/bullets", 1, "tick"};
    suite.add<Volley>(row, ours, true);
    suite.add<Volley>(row, "queries", false);
}

} // namespace reprise::bench
