// The help screen: how to play, and the kinds of zombie.
#include "horde.hpp"

namespace horde {
namespace {

void portrait(rp::Ui& ui, rp::Image sheet, const char* name, const char* habit) {
    ui.column({.width = 62}, [&] {
        ui.picture(sheet, {.source = {0, 0, 24, 26}});
        ui.label(name, {.color = slime});
        ui.label(habit, {.color = mist});
    });
}

void explain_controls(const rp::World& world, rp::Ui& ui) {
    const rp::InputDevice device = world.input().device();
    if (device == rp::InputDevice::touch) return ui.label("Run with the stick. Hold the sword to swing.");
    rp::prompt_label(world, ui, "Run with {left}{up}{down}{right}. Hold {attack} to swing. {pause} pauses.");
    if (device == rp::InputDevice::keyboard) rp::prompt_label(world, ui, "{quick_save} saves and {quick_load} loads.");
}

void show_help(rp::World& world, rp::Ui& ui) {
    ui.panel([&] {
        ui.title("Hold them off");
        explain_controls(world, ui);
        ui.label("The sword finds the nearest zombie by itself.");
        ui.label("Spend coins between waves. Stay unbitten to score more.");
        ui.row([&] {
            portrait(ui, assets::zombies::walker_png, "Walker", "Slow, and many");
            portrait(ui, assets::zombies::runner_png, "Runner", "Quick, but frail");
            portrait(ui, assets::zombies::bloater_png, "Bloater", "Bursts when it dies");
            portrait(ui, assets::zombies::brute_png, "Brute", "Hard to push back");
            portrait(ui, assets::zombies::wraith_png, "Wraith", "Walks through walls");
        });
        ui.space(3);
        if (ui.button("Back")) world.pop();
    });
}

} // namespace

void add_help(rp::Game& game) { game.scene<Help>().ui(show_help).system(back_on_cancel); }

} // namespace horde
