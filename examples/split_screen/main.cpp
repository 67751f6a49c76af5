// A twin-stick duel on a split screen. With gamepads, the left stick walks and the right one shoots.
// On the keyboard, one player has WASD and TFGH, and the other the arrows and IJKL.
// Each has a menu, which both can use at once. Tab, the right Ctrl or a gamepad's Y opens it again.
#include <reprise/reprise.hpp>

#include <string>

namespace rp = reprise;

namespace {

struct Duel {};

struct Gunner {
    int player = 0;
    std::string name{};
    int speed = 4; ///< A faster gunner reloads more slowly.
    bool shakes = true;
    bool in_menu = true;
    int hits_taken = 0;
    rp::Tick loaded_at = 0;
    rp::Handle<rp::Camera> camera{};
};

struct Bullet {};

constexpr rp::Action aim{"aim"}, menu{"menu"};
constexpr rp::Rect arena{0, 0, 320, 240};
constexpr auto colors = rp::Theme{}.player_colors;

rp::Rect half_of(int player) { return {player == 0 ? 0.0f : 161.0f, 0, 159, 180}; }

void set_up(rp::World& world) {
    world.spawn(rp::Transform{}, rp::Collider{rp::Chain{{{0, 0}, {320, 0}, {320, 240}, {0, 240}}, true}});
    for (const rp::Vec2 pillar : {rp::Vec2{70, 60}, {250, 60}, {160, 170}, {50, 190}, {270, 190}}) {
        world.spawn(rp::Transform{pillar}, rp::Collider{rp::Box{{24, 24}}},
                    rp::Sprite{.size = {24, 24}, .tint = rp::Color::rgb(0x62668a)});
    }
    for (const int player : {0, 1}) {
        const auto gunner = world.spawn(Gunner{player}, rp::Transform{{player == 0 ? 130.0f : 190.0f, 110}},
                                        rp::Body{.fixed_rotation = true}, rp::Collider{rp::Box{{10, 10}}},
                                        rp::Sprite{.size = {10, 10}, .tint = colors[player]});
        world.get(gunner).camera = world.spawn(rp::Camera{.follow = gunner,
                                                          .lag = 0.15f,
                                                          .bounds = arena,
                                                          .viewport = half_of(player),
                                                          .background = rp::Color::rgb(0x3a2f4f)});
    }
}

void walk_and_shoot(rp::World& world, Gunner& gunner, rp::Body& body, const rp::Transform& transform) {
    const rp::Input input = world.input(gunner.player);
    if (input.pressed(menu)) gunner.in_menu = !gunner.in_menu;
    body.velocity = input.direction() * (40 + 10 * gunner.speed);
    if (gunner.in_menu || rp::length(input.vector(aim)) < 0.5f || world.now() < gunner.loaded_at) return;
    gunner.loaded_at = world.now() + 4 + 2 * gunner.speed;
    const rp::Vec2 direction = rp::normalized(input.vector(aim));
    world.spawn(Bullet{}, rp::Transform{transform.position + direction * 11},
                rp::Body{.velocity = direction * 240, .bullet = true}, rp::Collider{rp::Circle{2}},
                rp::Sprite{.size = {3, 3}, .tint = colors[gunner.player]});
}

void strike(rp::World& world, const rp::ContactBegan& hit, Bullet& /*bullet*/, const rp::Sprite& sprite) {
    world.spawn(rp::Transform{hit.point}, rp::Particles{.color = sprite.tint});
    world.destroy(hit.self);
    if (Gunner* victim = world.try_get<Gunner>(hit.other)) {
        ++victim->hits_taken;
        if (victim->shakes) world.get(victim->camera).shake = 4;
    }
}

void show_hits(rp::World& world, rp::Ui& ui) {
    world.each([&](const Gunner& gunner) {
        const std::string_view name = gunner.name.empty() ? std::string_view{"Gunner"} : gunner.name;
        ui.column({.anchor = rp::Anchor::top, .within = half_of(gunner.player)},
                  [&] { ui.label({name, ", hits taken: ", gunner.hits_taken}, {.color = colors[gunner.player]}); });
    });
}

void show_menus(rp::World& world, rp::Ui& ui) {
    world.each([&](Gunner& gunner) {
        if (!gunner.in_menu) return;
        ui.panel({.anchor = rp::Anchor::bottom, .within = half_of(gunner.player), .player = gunner.player}, [&] {
            if (ui.button("Fight")) gunner.in_menu = false;
            ui.slider("Speed", gunner.speed, {.low = 1, .high = 8}, {.tooltip = "The faster, the fewer shots."});
            ui.checkbox("Screen shake", gunner.shakes);
            ui.text_field("Name", gunner.name, {.max_length = 10, .placeholder = "Gunner"});
        });
    });
}

} // namespace

int main(int argc, char** argv) {
    using enum rp::Control;
    rp::Game game{{.title = "Split screen", .players = 2}};
    game.bind_vector(aim, rp::right_stick).bind_vector(aim, {f, h, t, g}, 0).bind_vector(aim, {j, l, i, k}, 1);
    game.bind(menu, {tab, pad_y}).bind(menu, {right_ctrl}, 1);
    game.scene<Duel>().on_enter(set_up).each(walk_and_shoot).on(strike).ui(show_hits).ui(show_menus);
    return game.run<Duel>(argc, argv);
}
