#pragma once

#include <reprise/sim/simulation.hpp>
#include <reprise/ui/ui.hpp>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace reprise::test {

/// The scene of most tests, with something for each kind of control to change.
struct Form {
    std::vector<std::string> items{};
    bool flag = false;
    float volume = 0.5f;
    int level = 3;
    std::string name{};
    int changes = 0;
    int submissions = 0;
};

struct Chosen {
    int index = 0;
};

inline Rulebook rules_with(detail::Screen screen) {
    Rulebook rules;
    rules.scene<Form>().ui(screen);
    return rules;
}

inline Form form_with_items(int count) {
    Form form;
    for (int i = 0; i < count; ++i) form.items.push_back("item " + std::to_string(i));
    return form;
}

/// Someone who plays a game that starts in a `Form`.
class Player {
public:
    explicit Player(const Rulebook& rules, Form first = {}) : sim(rules) { sim.start(std::move(first)); }
    Player(const Rulebook& rules, const Assets& assets, Form first = {}) : sim(rules, assets) {
        sim.start(std::move(first));
    }
    explicit Player(detail::Screen screen, Form first = {}) : Player(rules_with(screen), std::move(first)) {}

    Form& form() { return sim.world().get<Form>(); }
    std::string_view focus() const { return focused_widget(sim.world()); }
    Rect area(std::string_view widget) const { return widget_area(sim.world(), widget).value(); }
    /// The indices of all `Chosen` so far.
    std::vector<int> choices() const {
        std::vector<int> indices;
        indices.reserve(chosen.size());
        for (const auto& logged : chosen) indices.push_back(logged.event.index);
        return indices;
    }

    void tap(Action action, int times = 1, int player = 0) {
        for (int i = 0; i < times; ++i) {
            sim.tap(action, player);
            sim.step(2);
        }
    }
    void point(Vec2 at) {
        sim.next_input().pointer = at;
        sim.step();
    }
    void click(Vec2 at) {
        sim.next_input().pointer = at;
        tap(actions::click);
    }
    void click(std::string_view widget) { click(area(widget).center()); }
    void press_at(Vec2 at) {
        sim.press(actions::click);
        point(at);
    }
    void release() {
        sim.release(actions::click);
        sim.step();
    }
    void edit(std::vector<TextEdit> edits) {
        sim.next_input().of(0).edits = std::move(edits);
        sim.step();
    }
    void scroll(float notches) {
        sim.next_input().scroll = {0, notches};
        sim.step();
    }
    void type(std::string text) {
        sim.next_input().text = std::move(text);
        sim.step();
    }
    void plug_in_gamepad(int player) {
        sim.next_input().devices.push_back({player});
        sim.step();
    }

    Simulation sim;
    const std::vector<Logged<Chosen>>& chosen = sim.log<Chosen>();
    const std::vector<Logged<ActionPressed>>& heard_by_game = sim.log<ActionPressed>();
};

/// A button for each item.
inline void item_buttons(World& world, Ui& ui) {
    int index = 0;
    for (const std::string& item : world.get<Form>().items) ui.button(item, Chosen{index++});
}

inline void item_menu(World& world, Ui& ui) {
    ui.panel([&] { item_buttons(world, ui); });
}

/// One widget of each kind.
inline void every_widget(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    ui.label({"A caption too long for a string's own buffer: ", world.now(), " and ", form.volume});
    ui.panel([&] {
        ui.checkbox("Flag", form.flag, {.tooltip = "Says what the flag is for, at some length"});
        ui.slider("Volume", form.volume);
        ui.text_field("Name", form.name);
        ui.list({.height = 40}, [&] { item_buttons(world, ui); });
        if (ui.card("More", {}, [&] { ui.bar(form.volume, 1); })) form.items.emplace_back("more");
    });
}

} // namespace reprise::test
