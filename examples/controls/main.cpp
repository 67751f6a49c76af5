// A game's own actions: an axis turns the ship, and a button that the player can rebind drives it.
#include <reprise/reprise.hpp>

namespace rp = reprise;

constexpr rp::Action turn{"turn"}, thrust{"thrust"};

struct Hangar {};
struct Ship {};

void enter(rp::World& world) {
    world.spawn(Ship{}, rp::Transform{{160, 110}}, rp::Sprite{.size = {18, 6}, .tint = rp::Color::rgb(0x73eff7)});
}

void fly(rp::World& world, const Ship&, rp::Transform& transform) {
    transform.rotation += world.input().axis(turn) * 3 * world.dt();
    transform.position += rp::rotated({world.input().axis(thrust) * 60, 0}, transform.rotation) * world.dt();
}

// The player's choice is stored in `rp::Settings`, so it persists between runs.
void show(rp::World& world, rp::Ui& ui) {
    const std::vector<rp::Control> controls = rp::controls_of(world, thrust);
    ui.panel({.anchor = rp::Anchor::top, .offset = {0, 6}}, [&] {
        if (world.get<rp::Controls>().rebinding)
            ui.label("Press a key");
        else
            ui.label({"Turn: Q and E. Thrust: ", controls.empty() ? "none" : rp::label_of(controls.front())});
        ui.button("Change thrust", rp::RebindRequested{thrust});
    });
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Controls", .background = rp::Color::rgb(0x1a1c2c)}};
    game.bind_axis(turn, rp::Control::q, rp::Control::e).bind(thrust, {rp::Control::x, rp::Control::pad_x});
    game.scene<Hangar>().on_enter(enter).each(fly).ui(show);
    return game.run<Hangar>(argc, argv);
}
