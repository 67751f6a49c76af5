// The HUD: hearts, coins, wave and score at the edges of the screen, and a health bar over each tough, hurt zombie.
#include "horde.hpp"

namespace horde {
namespace {

constexpr rp::Tick banner_ticks = 100;
constexpr float tough = 8; // the least health that gets a bar

void show_hud(rp::World& world, rp::Ui& ui) {
    const Play& play = world.get<const Play>();
    if (!play.shows_hud) return;
    const Health* health = world.try_get<const Health>(world.single<Hero>());

    ui.column({.anchor = rp::Anchor::top_left}, [&] {
        ui.row({.gap = 1}, [&] {
            for (int heart = 0; heart < play.powers.hearts; ++heart) {
                ui.picture(assets::heart, {.tint = health && heart < health->left ? rp::Color{} : ink});
            }
        });
        ui.row([&] {
            ui.picture(assets::coin_png, {.source = {0, 0, 8, 8}});
            ui.label(play.coins, {.color = gold});
        });
    });
    ui.column({.anchor = rp::Anchor::top}, [&] { ui.label({"Wave ", play.wave, " - ", play.zombies_left, " left"}); });
    ui.column({.anchor = rp::Anchor::top_right}, [&] {
        ui.label({"Score ", play.score});
        if (play.multiplier() > 1) ui.label({"x", play.multiplier()}, {.color = slime});
    });
    if (world.now() < play.wave_began + banner_ticks) {
        ui.column({.offset = {0, -50}}, [&] { ui.title({"Wave ", play.wave}); });
    }
}

void draw_health_bars(const rp::World& world, rp::Canvas& canvas) {
    world.each([&](rp::Entity entity, const Zombie& zombie, const Health& health, const rp::Transform& transform) {
        if (health.left >= zombie.breed.health || zombie.breed.health < tough) return;
        const rp::Vec2 corner = canvas.interpolated(entity, transform).position - rp::Vec2{8, 23};
        canvas.rect(rp::Rect::at(corner, {16, 2}).grown(1), ink);
        canvas.rect(rp::Rect::at(corner, {16 * health.left / zombie.breed.health, 2}), blood);
    });
}

} // namespace

void add_hud(rp::Rules& play) { play.ui(show_hud).draw(draw_health_bars); }

} // namespace horde
