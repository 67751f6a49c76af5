// The HUD: hearts, coins, wave and score on a dark strip, and a health bar over each tough, hurt zombie.
#include "horde.hpp"

namespace horde {
namespace {

constexpr rp::Tick banner_ticks = 100;
constexpr float tough = 8; // the least health that gets a bar
constexpr rp::Color lost_heart = rp::Color::rgb(0x5078a0);

void show_hud(rp::World& world, rp::Ui& ui) {
    const Play& play = world.get<const Play>();
    if (!play.shows_hud) return;
    const Health* health = world.try_get<const Health>(world.single<Hero>());

    ui.row({.anchor = rp::Anchor::top, .width = 376}, [&] {
        ui.row({.gap = 1}, [&] {
            for (int heart = 0; heart < play.powers.hearts; ++heart) {
                ui.picture(assets::heart, {.tint = health && heart < health->left ? rp::Color{} : lost_heart});
            }
        });
        ui.picture(assets::coin_png, {.source = {0, 0, 8, 8}});
        ui.label(play.coins, {.color = gold});
        ui.stretch();
        ui.label({"Wave ", play.wave, " - ", play.zombies_left, " left"});
        ui.stretch();
        if (play.multiplier() > 1) ui.label({"x", play.multiplier()}, {.color = slime});
        ui.label({"Score ", play.score});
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

/// Not a panel, which would take the clicks that swing the sword.
void draw_backing(const rp::World& world, rp::Canvas& canvas) {
    const Play& play = world.get<Play>();
    if (!play.shows_hud) return;
    canvas.set_space(rp::Space::screen);
    canvas.rect({0, 0, 384, 18}, ink.faded(0.94f));
    if (world.now() < play.wave_began + banner_ticks) canvas.rect({0, 43, 384, 30}, ink.faded(0.75f));
}

} // namespace

void add_hud(rp::Rules& play) { play.ui(show_hud).draw(draw_health_bars).draw(draw_backing); }

} // namespace horde
