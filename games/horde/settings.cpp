// Volumes, rumble, full screen and controls. The engine applies and stores them.
#include "horde.hpp"

namespace horde {
namespace {

void control_button(rp::World& world, rp::Ui& ui, rp::Action action) {
    const auto& rebinding = world.get<const rp::Controls>().rebinding;
    const bool waits = rebinding && rebinding->action == action;
    ui.button({action.name.view(), waits ? ": press a button" : ""}, rp::RebindRequested{action},
              {.icon = waits ? rp::Image{} : rp::prompt_of(world, action)});
}

void show_settings(rp::World& world, rp::Ui& ui) {
    rp::Settings& settings = world.get<rp::Settings>();
    ui.panel([&] {
        ui.title("Settings");
        ui.row({.gap = 10}, [&] {
            ui.column([&] {
                ui.slider("Volume", settings.master_volume);
                ui.slider("Music", settings.music_volume);
                ui.slider("Effects", settings.effects_volume);
                if (ui.slider("Rumble", settings.rumble)) world.send(rp::Rumble{});
                ui.checkbox("Full screen", settings.full_screen);
                if (ui.button("Usual controls")) settings.controls.clear();
            });
            ui.column({.width = 120, .align = rp::Align::left}, [&] {
                using namespace rp::actions;
                for (const rp::Action action : {up, down, left, right, attack}) control_button(world, ui, action);
            });
        });
        if (ui.button("Back")) world.pop();
    });
}

} // namespace

void add_settings(rp::Game& game) { game.scene<Settings>().ui(show_settings).system(back_on_cancel); }

} // namespace horde
