// A cart to drive over a hill and a seesaw, into a stack of crates.
// Left and Right drive. A click drops a ball, which breaks the crate that it hits hard.
#include <reprise/reprise.hpp>

namespace rp = reprise;

struct Yard {};
struct Crate {};
struct Ball {};

void build_yard(rp::World& world) {
    world.spawn(rp::Transform{},
                rp::Collider{rp::Chain{{{4, 4}, {4, 160}, {70, 160}, {100, 150}, {130, 160}, {316, 160}, {316, 4}}}});
    world.spawn(rp::Transform{{180, 152}}, rp::Body{}, rp::Collider{rp::Box{{70, 3}}}, rp::Joint{});
    for (const float y : {152.0f, 136.0f, 120.0f, 104.0f})
        world.spawn(Crate{}, rp::Transform{{270, y}}, rp::Body{}, rp::Collider{});

    const rp::Entity cart =
        world.spawn(rp::Transform{{40, 144}}, rp::Body{.mass = 4},
                    rp::Collider{rp::Polygon{{{-18, -8}, {-12, -2}, {12, -2}, {18, -8}, {16, 4}, {-16, 4}}}});
    for (const float x : {28.0f, 52.0f}) {
        world.spawn(rp::Transform{{x, 153}}, rp::Body{}, rp::Collider{.shape = rp::Circle{6}, .friction = 3},
                    rp::Joint{.kind = rp::JointKind::wheel, .base = cart, .spring = rp::JointSpring{6}});
    }
}

void drive(rp::World& world, rp::Joint& axle) {
    if (axle.kind == rp::JointKind::wheel) axle.motor = rp::JointMotor{12 * world.input().direction().x, 15000};
}

void drop_ball(rp::World& world, const rp::ActionPressed& pressed) {
    if (pressed.action != rp::actions::click) return;
    world.spawn(Ball{}, rp::Transform{world.input().pointer()}, rp::Body{},
                rp::Collider{.shape = rp::Circle{5}, .bounce = 0.4f});
}

void smash(rp::World& world, const rp::ContactBegan& hit, Ball&, rp::Other<Crate> crate) {
    if (hit.impulse > 300) world.destroy(crate);
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Physics"}};
    game.scene<Yard>()
        .state(rp::Physics{.gravity = {0, 600}})
        .state(rp::TouchControls{.sticks = {{.center = {36, 100}}}})
        .on_enter(build_yard)
        .each(drive)
        .on(drop_ball)
        .on(smash)
        .draw(rp::draw_physics);
    return game.run<Yard>(argc, argv);
}
