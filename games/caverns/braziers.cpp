// A brazier is a save point: touching it saves the game. The player can return to it after dying, or in the next run.
#include "caverns.hpp"

#include <algorithm>

namespace caverns {

struct Brazier {};

namespace {

void touch(rp::World& world, const rp::ContactBegan& hit, const Brazier&, const rp::MapObject& brazier,
           rp::Other<Hero>) {
    if (world.get<const Journey>().brazier != brazier.id) world.send(BrazierLit{}, {.to = hit.self});
}

/// "The shaft, 3 gems"
std::string summary_of(const rp::World& world, const Journey& journey) {
    std::string room = world.assets().get(assets::caves).level(world.get<Cave>().room).name;
    std::ranges::replace(room, '_', ' ');
    return room + ", " + std::to_string(journey.gems.size()) + (journey.gems.size() == 1 ? " gem" : " gems");
}

void kindle(rp::World& world, const BrazierLit&, const rp::MapObject& brazier, const rp::Transform& at,
            Journey& journey) {
    journey.brazier = brazier.id;
    world.spawn(at, rp::Particles{.count = 16, .angle = -rp::pi / 2, .spread = 1.4f, .color = gold, .size = {1}});
    world.send(rp::SaveGame{brazier_slot, summary_of(world, journey)});
}

void burn(const Journey& journey, const Brazier&, const rp::MapObject& brazier, rp::Animation& animation,
          rp::PointLight& light) {
    const bool lit = journey.brazier == brazier.id;
    animation.play(lit ? "lit" : "cold");
    light.radius = rp::lerp(light.radius, lit ? 100 : 0, 0.12f);
}

void go_back(rp::World& world) {
    if (world.get<const rp::Saves>().has(brazier_slot)) {
        world.send(rp::LoadGame{brazier_slot});
    } else {
        world.send(JourneyBegan{});
    }
}

void mourn(rp::World& world, const Cave& cave) {
    if (cave.mourning && world.input().pressed(rp::actions::confirm)) go_back(world);
}

void show_mourning(rp::World& world, rp::Ui& ui) {
    if (!world.get<const Cave>().mourning) return;
    ui.panel({.anchor = rp::Anchor::top, .offset = {0, 24}}, [&] {
        rp::prompt_label(world, ui, "Hold {undo} to turn back time");
        // It takes no focus, so that the keys stay the hero's while time runs back.
        const rp::ControlOptions options{.icon = rp::prompt_of(world, rp::actions::confirm), .focusable = false};
        if (ui.button("Back to the brazier", options)) go_back(world);
    });
}

} // namespace

rp::ObjectPrefabs brazier_objects() {
    // Its trigger is tall, so that no jump can miss it.
    return {{"Brazier", Brazier{}, trigger(rp::Box{{12, 80}}, {0, -32}),
             rp::Sprite{.sheet = assets::brazier, .origin = {0.5f, 2 / 3.0f}}, rp::Animation{"cold"},
             rp::PointLight{.radius = 0, .color = rp::Color::rgb(0xf28e3c), .offset = {0, -6}}, Flicker{1.1f, 0.15f}}};
}

void add_braziers(rp::Game& game) {
    game.scene<Cave>().on(touch).on(kindle).each(burn).system(mourn).ui(show_mourning);
    game.on([](rp::World& world, const rp::GameLoaded&) { world.send(rp::FadeIn{.color = ink}); });
}

} // namespace caverns
