// A hero who walks with the arrow keys, WASD or a gamepad.
#include <reprise/reprise.hpp>

#include "assets.hpp" // generated from the assets folder

namespace rp = reprise;

struct Play {}; // a scene is a struct: its arguments and state

struct Player { // so is a component
    float speed = 90;
};

int main(int argc, char** argv) {
    rp::Game game{{.title = "Hello"}};
    game.scene<Play>()
        .on_enter([](rp::World& world) { world.spawn(Player{}, rp::Transform{{160, 90}}, rp::Sprite{assets::hero}); })
        .each([](rp::World& world, const Player& player, rp::Transform& transform) {
            transform.position += world.input().direction() * player.speed * world.dt();
        });
    return game.run<Play>(argc, argv);
}
