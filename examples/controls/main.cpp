// A game's own actions, shown as prompts, and a menu for them: rebinding with its clashes, dead zones, rumble and
// vsync. The player's choices are stored in `rp::Settings`, so they persist between runs.
// Q and E turn, Z thrusts, H sounds the horn, and Escape opens the menu.
#include <reprise/reprise.hpp>

namespace rp = reprise;

constexpr rp::Action turn{"turn"}, thrust{"thrust"}, horn{"horn"};

struct Hangar {};
struct Ship {};
struct Options {
    std::vector<rp::Binding> clashes{}; ///< of the last rebinding
};

void enter(rp::World& world) {
    world.spawn(Ship{}, rp::Transform{{160, 110}}, rp::Sprite{.size = {18, 6}, .tint = rp::Color::rgb(0x73eff7)});
}

void fly(rp::World& world, const Ship&, rp::Transform& transform) {
    const rp::Input input = world.input();
    transform.rotation += input.axis(turn) * 3 * world.dt();
    transform.position += rp::rotated({input.axis(thrust) * 60, 0}, transform.rotation) * world.dt();
    if (input.held(thrust)) world.send(rp::Rumble{.strong = 0, .weak = input.axis(thrust) / 2, .seconds = 0.05f});
    if (input.pressed(horn)) world.send(rp::Rumble{.strong = 1});
    if (input.pressed(rp::actions::pause)) world.push(Options{}, {.drawn = false});
}

void show_prompts(rp::World& world, rp::Ui& ui) {
    ui.panel({.anchor = rp::Anchor::top}, [&] {
        rp::prompt_label(world, ui, "{thrust} thrust   {horn} horn   {pause} options");
        ui.row([&] {
            ui.label("Turn with");
            for (const rp::Control control : rp::controls_of(world, turn)) ui.picture(rp::prompt_of(world, control));
        });
    });
}

void rebind_button(rp::World& world, rp::Ui& ui, rp::Action action) {
    const auto& rebinding = world.get<const rp::Controls>().rebinding;
    // The label is what is printed on the key in the player's layout, or on the button of their gamepad.
    std::string label = rp::label_of(world, rp::control_for(world, action));
    if (label.empty()) label = "nothing";
    if (rebinding && rebinding->action == action) label = "press a button";
    ui.button({action.name.view(), ": ", label}, rp::RebindRequested{action}, {.icon = rp::prompt_of(world, action)});
}

void show_clashes(rp::World& world, rp::Ui& ui) {
    const std::vector<rp::Binding> clashes = world.get<const Options>().clashes;
    for (const rp::Binding& clash : clashes) {
        const std::string label = rp::label_of(world, clash.control);
        if (!ui.button({label, " is also ", clash.action.name.view(), ". Unbind that"})) continue;
        rp::unbind(world, clash);
        std::erase(world.get<Options>().clashes, clash);
    }
}

void show_options(rp::World& world, rp::Ui& ui) {
    rp::Settings& settings = world.get<rp::Settings>();
    ui.panel([&] {
        ui.row([&] {
            for (const rp::Action action : {thrust, horn}) rebind_button(world, ui, action);
        });
        show_clashes(world, ui);
        ui.slider("Stick dead zone", settings.stick_dead_zone, {0, 0.9f, 0.05f});
        ui.slider("Trigger dead zone", settings.trigger_dead_zone, {0, 0.9f, 0.05f});
        if (ui.slider("Rumble", settings.rumble)) world.send(rp::Rumble{});
        ui.checkbox("Vsync", settings.vsync);
        ui.row([&] {
            if (ui.button("Back", {.icon = rp::prompt_of(world, rp::actions::pause)})) world.pop();
            if (ui.button("Usual controls")) {
                settings.controls.clear();
                world.get<Options>().clashes.clear();
            }
        });
    });
}

int main(int argc, char** argv) {
    using rp::Control;
    rp::Game game{{.title = "Controls", .background = rp::Color::rgb(0x1a1c2c)}};
    game.bind_axis(turn, Control::q, Control::e).bind_axis(turn, Control::left_stick_left, Control::left_stick_right);
    game.bind(thrust, {Control::z, Control::right_trigger}).bind(horn, {Control::h, Control::pad_x});

    game.scene<Hangar>().on_enter(enter).each(fly).ui(show_prompts);
    game.scene<Options>()
        .ui(show_options)
        .on([](rp::World&, const rp::RebindEnded& ended, Options& options) { options.clashes = ended.clashes; })
        .system([](rp::World& world) {
            if (world.input().pressed(rp::actions::pause)) world.pop();
        });
    return game.run<Hangar>(argc, argv);
}
