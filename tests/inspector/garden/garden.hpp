#pragma once

#include <reprise/components/sprite.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/core/error.hpp>
#include <reprise/world/rules.hpp>

#include <map>
#include <set>
#include <variant>

/// A game in which every tick and every input leaves a mark on the state.
namespace garden {

namespace rp = reprise;

struct Garden {
    int picked = 0;
    bool frost = false;
    std::vector<int> ballast{};
};

struct Gardener {
    float speed = 60;
    int sown = 0;
};

struct Sown {
    rp::Vec2 at{};
};

struct Sprouted {};

struct Ripened {
    int weight = 0;
};

inline void add_rules(rp::Rulebook& book) {
    book.first_scene<Garden>();
    book.scene<Garden>()
        .on_enter([](rp::World& world) {
            world.spawn(Gardener{}, rp::Transform{{160, 90}},
                        rp::Sprite{.size = {40, 40}, .tint = rp::Color::rgb(0x50a060)});
        })
        .each([](rp::World& world, const Gardener& gardener, rp::Transform& transform) {
            transform.position += world.input().direction() * gardener.speed * world.dt();
            transform.rotation = world.random().uniform(0, 0.01f);
        })
        .on([](rp::World& world, const rp::ActionPressed& pressed, Gardener& gardener, const rp::Transform& transform) {
            if (pressed.action != rp::actions::confirm) return;
            ++gardener.sown;
            world.send(Sown{transform.position});
        })
        .on([](rp::World& world, const Sown&) { world.send(Sprouted{}, {.after = 10}); })
        .on([](rp::World& world, const Sprouted&) {
            if (world.get<Garden>().frost) throw rp::Error("the sprout froze");
            world.send(Ripened{world.random().between(1, 100)}, {.after = 30});
        })
        .on([](rp::World& world, const Ripened& ripened) { world.get<Garden>().picked += ripened.weight; })
        .invariant("the gardener is not too fast", [](const Gardener& gardener) { return gardener.speed < 1000; });
}

} // namespace garden
