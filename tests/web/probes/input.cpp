// Prints the input that a game gets. With the right Ctrl, the keypad's digits ask for cursors, text and the clipboard.
#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <cstdio>

namespace rp = reprise;

namespace input_probe {

struct Line {
    std::string text{};
};

struct Probe {
    rp::Vec2 pointer{};
    float trigger = 0, stick = 0;
    std::string composition{};
    std::vector<rp::KeyLabel> labels{};
    std::string name{};
    bool reads_text = false;
    bool shows_field = false;
};

/// Each control has an action of its own, such as "on_left_ctrl".
rp::Action action_of(rp::Control control) {
    const std::string quoted = rp::to_json(control);
    return {rp::Name{"on_" + quoted.substr(1, quoted.size() - 2)}};
}

template <class T>
void say(rp::World& world, const char* what, const T& value) {
    world.send(Line{what + (" " + rp::to_json(value))});
}

template <class T>
void say_change(rp::World& world, const char* what, T& known, const T& value) {
    if (known != value) say(world, what, value);
    known = value;
}

void report(rp::World& world) {
    const rp::Input input = world.input();
    Probe& probe = world.get<Probe>();
    say_change(world, "pointer", probe.pointer, input.pointer());
    say_change(world, "trigger", probe.trigger, input.axis(action_of(rp::Control::right_trigger)));
    say_change(world, "stick", probe.stick, input.axis(action_of(rp::Control::left_stick_left)));
    say_change(world, "labels", probe.labels, world.get<rp::Controls>().key_labels);
    if (input.scroll() != rp::Vec2{}) say(world, "scroll", input.scroll());
    if (input.motion() != rp::Vec2{}) say(world, "motion", input.motion());
    if (!probe.reads_text) return;
    if (!input.text().empty()) say(world, "text", std::string{input.text()});
    for (const rp::TextEdit edit : input.edits()) say(world, "edit", edit);
    say_change(world, "composition", probe.composition, std::string{input.composition()});
}

void obey(rp::World& world) {
    using enum rp::Control;
    const auto pressed = [&](rp::Control control) { return world.input().pressed(action_of(control)); };
    if (pressed(pad_a)) world.send(rp::Rumble{.strong = 1, .weak = 0.5f, .seconds = 0.1f});
    if (!world.input().held(action_of(right_ctrl))) return;
    if (pressed(keypad_0)) world.get<rp::Cursor>() = {.shape = rp::CursorShape::hidden};
    if (pressed(keypad_1)) world.get<rp::Cursor>() = {.shape = rp::CursorShape::resize_vertical};
    if (pressed(keypad_2)) world.get<rp::Cursor>() = {.image = assets::cursor, .hotspot = {1, 2}};
    if (pressed(keypad_3)) world.get<rp::Cursor>().relative = !world.get<rp::Cursor>().relative;
    if (pressed(keypad_4)) world.get<Probe>().reads_text = true;
    if (pressed(keypad_5)) world.get<rp::TextInput>() = {.active = true, .area = {40, 45, 80, 9}};
    if (pressed(keypad_6)) world.get<Probe>().shows_field = true;
    if (pressed(keypad_7)) world.send(rp::ClipboardRequested{});
    if (pressed(keypad_9)) world.send(rp::QuitRequested{});
}

void show_field(rp::World& world, rp::Ui& ui) {
    Probe& probe = world.get<Probe>();
    if (!probe.shows_field) return;
    ui.column({.width = 120}, [&] {
        if (ui.text_field("", probe.name).changed) say(world, "name", probe.name);
    });
}

struct Screen {};

template <class Event>
void print(rp::Game& game, const char* what) {
    game.on_live([what](const Event& event) { std::printf("%s %s\n", what, rp::to_json(event).c_str()); });
}

void print_press(const rp::Action& action, char sign) {
    const std::string name{action.name.view()};
    if (name.starts_with("on_")) std::printf("%c%s\n", sign, name.c_str() + 3);
}

} // namespace input_probe

int main(int argc, char** argv) {
    using namespace input_probe;
    rp::Game game{{.title = "Input", .size = {160, 90}}};
    for (auto control = rp::Control::a; control <= rp::Control::right_trigger;
         control = static_cast<rp::Control>(static_cast<int>(control) + 1))
        game.bind(action_of(control), {control});
    game.state(Probe{}).state(rp::Cursor{}).state(rp::TextInput{});
    game.scene<Screen>().system(report).system(obey).ui(show_field);

    game.on_live([](const Line& line) { std::puts(line.text.c_str()); });
    game.on_live([](const rp::ActionPressed& pressed) { print_press(pressed.action, '+'); });
    game.on_live([](const rp::ActionReleased& released) { print_press(released.action, '-'); });
    print<rp::TouchStarted>(game, "touched");
    print<rp::TouchEnded>(game, "lifted");
    print<rp::DeviceUsed>(game, "used");
    print<rp::DeviceJoined>(game, "joined");
    print<rp::DeviceLeft>(game, "left");
    print<rp::WindowFocusLost>(game, "blurred");
    print<rp::WindowFocusGained>(game, "focused");
    print<rp::ClipboardRead>(game, "clipboard");
    return game.run<Screen>(argc, argv);
}
