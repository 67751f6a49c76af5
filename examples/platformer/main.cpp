// The character controller, on a course that is read from a JSON file.
// Left and Right run, Space jumps, and Down drops through a plank.
#include <reprise/reprise.hpp>

#include "assets.hpp"

namespace rp = reprise;

constexpr rp::Action jump{"jump"};

struct Course {};

/// One entry of course.json.
struct Ground {
    std::vector<rp::Vec2> corners{};
    bool one_way = false;
};

void enter(rp::World& world) {
    for (const Ground& ground : world.assets().data<std::vector<Ground>>(assets::course))
        world.spawn(ground, rp::Transform{},
                    rp::Collider{.shape = rp::Polygon{ground.corners}, .one_way = ground.one_way});
    world.spawn(rp::Platformer{.speed = 100, .jump_height = 44}, rp::Transform{{30, 140}}, rp::Body{},
                rp::Collider{rp::Capsule{{10, 16}}}, rp::Sprite{.size = {10, 16}, .tint = rp::Color::rgb(0xffcd75)});
}

void steer(rp::World& world, rp::Platformer& platformer) {
    platformer.move = world.input().direction().x;
    platformer.jump = world.input().held(jump);
    platformer.drop = world.input().held(rp::actions::down);
}

void draw_ground(const rp::World& world, rp::Canvas& canvas) {
    world.each([&](const Ground& ground) {
        canvas.polygon(ground.corners, rp::Color::rgb(ground.one_way ? 0xa7743f : 0x566c86));
    });
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Platformer", .background = rp::Color::rgb(0x1a1c2c)}};
    game.bind(jump, {rp::Control::space, rp::Control::pad_a});
    game.state(rp::TouchControls{.sticks = {{.center = {36, 144}}},
                                 .buttons = {{.action = jump, .center = {290, 150}, .radius = 18, .label = "▲"}}});
    game.scene<Course>().state(rp::Physics{.gravity = {0, 900}}).on_enter(enter).each(steer).draw(draw_ground);
    return game.run<Course>(argc, argv);
}
