// Screens of widgets.
#include "assets.hpp"
#include "stage.hpp"

namespace compat {

struct Form {
    int bought = 0, level = 1;
    bool loud = false, named = false;
    float volume = 0;
    std::string name{};
};
struct Buy {
    int count = 0;
};

void describe_form(rp::World& world, rp::Ui& ui) {
    Form& form = world.get<Form>();
    ui.panel([&] {
        ui.title({"Bought ", form.bought, '!'});
        ui.button("Buy", Buy{2});
        ui.checkbox("Loud", form.loud);
        ui.slider("Volume", form.volume);
        ui.slider("Level", form.level, rp::SliderRange{.low = 1, .high = 9, .step = 2});
        const rp::TextFieldResult result =
            ui.text_field("Name", form.name, rp::TextFieldOptions{.max_length = 3, .placeholder = "nobody"});
        if (result.changed) form.named = false;
        if (result.submitted) form.named = true;
        if (ui.card("Card", {}, [&] { ui.label("A card"); })) form.bought += 100;
    });
}

void describe_hud(rp::World&, rp::Ui& ui) {
    const rp::GroupOptions top{.anchor = rp::Anchor::top_left,
                               .offset = {10, 0},
                               .within = {0, 0, 320, 90},
                               .width = 200,
                               .height = 0,
                               .gap = 0,
                               .padding = 0,
                               .align = rp::Align::left,
                               .id = "hud",
                               .focusable = false};
    const auto content = [&] {
        ui.label("First", rp::LabelOptions{.color = rp::Color{},
                                           .size = 8,
                                           .font = {},
                                           .align = rp::Align::right,
                                           .width = 40,
                                           .tooltip = "a tip"});
        ui.space(5);
        ui.label(rp::Caption{"Half ", 0.5});
        ui.picture(files::tiles, rp::PictureOptions{.source = {0, 0, 8, 8}, .scale = 2, .tint = {}, .tooltip = {}});
        ui.bar(1, 2, rp::BarOptions{.width = 20, .height = 6, .color = rp::Color{}, .text = "HP", .tooltip = {}});
        ui.stretch();
        ui.button("Last", rp::ControlOptions{.icon = files::tiles,
                                             .width = 50,
                                             .enabled = false,
                                             .tooltip = {},
                                             .focusable = false,
                                             .first_focus = false});
    };
    ui.row(top, rp::Ui::Content{content});
    ui.list({.anchor = rp::Anchor::bottom_left, .height = 20}, [&] { ui.row([&] { ui.label("Listed"); }); });
    ui.column({.anchor = rp::Anchor::right}, [&] { ui.column([&] { ui.label("Right"); }); });
    ui.panel({.anchor = rp::Anchor::bottom}, [&] { ui.label("Bottom"); });
}

CASE(controls_change_the_game) {
    rp::Rulebook rules;
    rules.scene<Form>().ui(describe_form).on([](rp::World& world, const Buy& buy) {
        world.get<Form>().bought += buy.count;
    });
    rp::Simulation sim{rules};
    const auto& uses = sim.log<rp::WidgetUsed>();
    sim.start(Form{});
    const auto tap = [&](rp::Action action) {
        sim.tap(action);
        sim.step(2);
    };
    sim.step();
    CHECK(rp::focused_widget(sim.world()) == "Buy");
    using namespace rp::actions;
    for (const rp::Action action : {confirm, down, confirm, down, right, down, right, down}) tap(action);
    sim.next_input().text = "Anna";
    sim.step(2);
    tap(confirm);
    sim.next_input().pointer = rp::widget_area(sim.world(), "Card").value().center();
    tap(click);

    const Form& form = sim.world().get<Form>();
    CHECK(form.bought == 102 && form.loud && near(form.volume, 0.05) && form.level == 3);
    CHECK(form.name == "Ann" && form.named && rp::pointer_on_widget(sim.world()));
    CHECK(rp::widget_area(sim.world(), "Bought 102!") && rp::Caption::max_pieces >= 12);
    const rp::WidgetUsed first = uses.at(0).event;
    CHECK(first.widget == "Buy" && first.action == confirm && first.player == 0 && first.typed.empty());
    CHECK(first.along == 0 && first.occurrence == 0 && !first.game_wide);
}

CASE(groups_lay_widgets_out) {
    rp::Rulebook rules;
    rules.scene<Play>().state(rp::Theme{.margin = 0}).ui(describe_hud, "hud");
    const rp::Assets assets{"assets"};
    rp::Simulation sim{rules, assets};
    sim.start(Play{});
    sim.step();
    const auto area = [&](const char* text) { return rp::widget_area(sim.world(), text).value(); };
    CHECK(area("First").x == 10 && area("Half 0.5").x == 55 && area("Last").right() == 210);
    CHECK(area("Listed").y >= 160 && area("Right").right() == 320 && near(area("Bottom").center().x, 160, 1));
    sim.world().pause("hud");
    sim.step();
    CHECK(!rp::widget_area(sim.world(), "First"));
}

} // namespace compat
