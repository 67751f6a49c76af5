// `pause` freezes the island and lists the controls. So does leaving the window.
#include "cliffs.hpp"

namespace cliffs {
namespace {

void pause_on_key(rp::World& world) {
    if (world.input().pressed(rp::actions::pause)) world.push(Paused{});
}

void draw_controls(const rp::World& world, rp::Canvas& canvas) {
    rp::TextStyle heading = caption;
    heading.size = 16;
    canvas.rect(canvas.visible(), ink.faded(0.6f));
    canvas.text("Paused", {160, 34}, heading);
    rp::TextStyle list = caption;
    list.line_spacing = 1.15f;
    rp::draw_prompt_text(world, canvas,
                         "{left}{up}{down}{right} to walk\n"
                         "Step off a cliff to leap\n"
                         "{undo} to take back a step\n"
                         "{confirm} to go on",
                         {160, 64}, list);
    if (world.input().device() == rp::InputDevice::keyboard)
        rp::draw_prompt_text(world, canvas, "{quick_save} to save, {quick_load} to load", {160, 120}, caption);
}

} // namespace

void add_pause(rp::Game& game) {
    game.scene<Play>().system(pause_on_key);
    game.scene<Play>().on([](rp::World& world, const rp::WindowFocusLost&) { world.push(Paused{}); });

    game.scene<Paused>().draw(draw_controls).system([](rp::World& world) {
        if (world.input().pressed(rp::actions::pause) || world.input().pressed(rp::actions::confirm)) world.pop();
    });
}

} // namespace cliffs
