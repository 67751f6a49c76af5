// A Tiled map as a game: its walls stop the hero, and each plate opens the gate that it refers to.
// The arrows or WASD walk.
#include <reprise/reprise.hpp>

#include "assets.hpp"

namespace rp = reprise;

struct Vault {};

struct Hero {
    float speed = 60; // the map's property "speed" overrides this
};

struct Plate {
    rp::Entity opens{}; // set from a reference to another object
};

// An empty Sprite takes the object's tile, and `object_shape` its outline.
const rp::ObjectPrefabs prefabs{
    {"Hero", Hero{}, rp::Sprite{.layer = 1}, rp::Body{.fixed_rotation = true}, rp::Collider{rp::Box{{10, 12}}}},
    {"Plate", Plate{}, rp::Sprite{}, rp::Collider{.shape = rp::Circle{4}, .sensor = true}},
    {"Gate", rp::Sprite{}, rp::Collider{rp::object_shape}},
};

void enter(rp::World& world) {
    const rp::Entity map = world.spawn(rp::TileMap{assets::vault}, rp::MapCollider{.friction = 0});
    rp::spawn_objects(world, map, prefabs);
    world.spawn(rp::Camera{.center = rp::MapView(world).bounds().center()});
}

void walk(rp::World& world, const Hero& hero, rp::Body& body, const rp::Transform& transform) {
    body.velocity = world.input().direction() * hero.speed;
    // The floor keeps the hero's trail, in saves and replays too.
    const rp::Vec2i cell = rp::MapView(world).cell_at(transform.position);
    world.get(world.single<rp::TileMap>()).tint(cell, rp::Color::rgb(0xc8d0e8));
}

void press(rp::World& world, const rp::ContactBegan&, const Plate& plate, rp::Sprite& sprite, rp::Other<Hero>) {
    world.destroy(plate.opens);
    sprite.tint = rp::Color::rgb(0x808080);
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Level"}};
    game.state(rp::TouchControls{.sticks = {{.center = {36, 144}}}});
    game.scene<Vault>().on_enter(enter).each(walk).on(press);
    return game.run<Vault>(argc, argv);
}
