// A bee that circles the listener, a chime at any pitch, two tunes that cross-fade, and buses with effects.
// Click a widget, or choose it with the arrows and Enter.
#include <reprise/reprise.hpp>

#include "assets.hpp"

namespace rp = reprise;

namespace {

struct Garden {
    float pitch = 1;
    float music_volume = 1;
    bool night = false;
    bool cave = false;
    bool muffled = false;
};

struct Bee {
    float angle = 0;
};

void begin(rp::World& world) {
    world.spawn(Bee{}, rp::Transform{}, rp::Sprite{.size = {4, 4}, .tint = rp::Color::rgb(0xffd659)});
    world.send(rp::PlaySound{.sound = assets::hum, .loop = true});
    world.send(rp::PlayMusic{assets::music::day});
    world.send(rp::SetBus{.bus = "music", .ducking = rp::Ducking{.by = "chimes"}});
}

void fly(rp::World& world, Bee& bee, rp::Transform& transform) {
    bee.angle += world.dt();
    transform.position = world.screen_size() / 2 + rp::from_angle(bee.angle) * rp::Vec2{150, 80};
    world.send(rp::AdjustSound{.sound = assets::hum, .position = transform.position});
}

void controls(rp::World& world, rp::Ui& ui) {
    Garden& garden = world.get<Garden>();
    ui.panel({.width = 160}, [&] {
        ui.button("Chime", rp::PlaySound{.sound = assets::chime, .pitch = garden.pitch, .bus = "chimes"});
        ui.slider("Pitch", garden.pitch, {.low = 0.5f, .high = 2, .step = 0.25f});
        if (ui.slider("Music", garden.music_volume)) world.send(rp::SetVolumes{.music = garden.music_volume});
        if (ui.checkbox("Night", garden.night)) {
            const rp::Music tune = garden.night ? assets::music::night : assets::music::day;
            world.send(rp::PlayMusic{.music = tune, .fade_seconds = 2});
        }
        if (ui.checkbox("Cave", garden.cave)) {
            world.send(
                rp::SetBus{.bus = "chimes", .reverb = rp::Reverb{.amount = garden.cave ? 0.6f : 0, .seconds = 3}});
        }
        if (ui.checkbox("Muffled", garden.muffled)) {
            const float cutoff = garden.muffled ? 500 : rp::SetBus::no_low_pass;
            world.send(rp::SetBus{.bus = "master", .low_pass = cutoff, .fade_seconds = 0.5f});
        }
    });
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Sound", .background = rp::Color::rgb(0x1d4549)}};
    game.scene<Garden>().on_enter(begin).each(fly).ui(controls);
    return game.run<Garden>(argc, argv);
}
