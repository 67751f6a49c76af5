// A game for the tests of recordings and saves: bodies in contact and on joints, some inactive, under a pause scene,
// with slots, checkpoints and faults to order. With LATER it is a later version of itself.
#include <reprise/reprise.hpp>

#include "assets.hpp"

#include <csignal>

namespace rp = reprise;

#ifdef LATER
enum class Wood { pine, ash, oak };
struct Crate {
    bool painted = true;
    Wood wood{};
    long knocks = 0;
    float grams = 0;
};
struct Weighed {
    float kilos = 0;
};
#else
enum class Wood { oak, pine };
struct Box {
    int hits = 0;
    float kilos = 2;
    Wood wood{};
    int splinters = 0;
};
using Crate = Box;
struct Dust {};
#endif

struct Flags {
    int crash_at = -1;
    bool hide_state = false;
    rp::Data notes{};
};
struct Score {
    int best = 0;
};
struct Tuning {
    float push = 0;
};
struct Bench {
    std::vector<rp::Entity> crates{};
    rp::Data tuning = assets::tuning;
    int score = 0;
};
struct Paused {};
struct Toggle {};

constexpr rp::Action quick_save{"quick_save"}, quick_load{"quick_load"}, undo{"undo"};

int& hidden_count() {
    static int count = 0;
    return count;
}

void build(rp::World& world) {
    world.spawn(rp::Transform{{160, 170}}, rp::Collider{rp::Chain{{{-90, -400}, {-90, 0}, {90, 0}, {90, -400}}}});
    rp::Entity last{};
    for (int i = 0; i < 12; ++i) {
        const rp::Vec2 at{90.f + 12.f * static_cast<float>(i), world.random().uniform(100, 110)};
        const rp::Entity crate = world.spawn(rp::Transform{at}, rp::Body{}, rp::Collider{rp::Box{{10, 10}}},
                                             Crate{.wood = i % 2 == 0 ? Wood::oak : Wood::pine});
        if (i < 5) world.add(crate, rp::Joint{.base = last, .anchor = {-6, 0}});
        world.get<Bench>().crates.push_back(last = crate);
    }
#ifndef LATER
    world.add(last, Dust{});
#endif
    world.send(Toggle{}, {.after = 45});
}

void toggle(rp::World& world, const Toggle&) {
    const rp::Entity crate = world.random().pick(world.get<Bench>().crates);
    world.set_active(crate, !world.active(crate));
    world.send(Toggle{}, {.after = 45});
    world.send(rp::TakeCheckpoint{.keep = 4});
}

void push(rp::World& world, [[maybe_unused]] Crate& crate, rp::Body& body) {
    body.apply_force(world.input().direction() * world.assets().data<Tuning>(world.get<Bench>().tuning).push);
#ifndef LATER
    if (world.get<Flags>().hide_state && world.run_tick() >= 20) crate.splinters = ++hidden_count();
#endif
}

void press(rp::World& world, const rp::ActionPressed& pressed) {
    if (pressed.action == quick_save) world.send(rp::SaveGame{});
    if (pressed.action == quick_load) world.send(rp::LoadGame{});
    if (pressed.action == undo) world.send(rp::RestoreCheckpoint{.drop = 1});
    if (pressed.action == rp::actions::cancel) world.is<Paused>() ? world.pop() : world.push(Paused{});
    if (pressed.action != rp::actions::confirm) return;
    world.get<Score>().best = std::max(world.get<Score>().best, ++world.get<Bench>().score);
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Workshop"}};
    game.flags<Flags>().stored<Score>().action(quick_save).action(quick_load).action(undo);
    game.system([](rp::World& world) {
        if (std::cmp_equal(world.run_tick(), world.get<Flags>().crash_at)) std::raise(SIGKILL);
    });
    game.on([](rp::World&, const rp::LoadFailed&) {}); // so that an empty slot is no warning
    game.scene<Paused>().on(press);
    game.scene<Bench>().state(rp::Physics{.gravity = {0, 400}}).on_enter(build).on(toggle).on(press).each(push);
#ifdef LATER
    game.scene<Bench>().on([](rp::World&, const rp::ContactBegan&, Crate& crate) { ++crate.knocks; });
    game.migrations()
        .renamed<Crate>("Box")
        .renamed<Crate>("hits", "knocks")
        .changed<Crate, Weighed>(1, [](const Weighed& old, Crate& crate) { crate.grams = old.kilos * 1000; });
#else
    game.scene<Bench>().on([](rp::World&, const rp::ContactBegan&, Crate& crate) { ++crate.hits; });
#endif
    return game.run<Bench>(argc, argv);
}
