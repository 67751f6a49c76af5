// The title, the pause menu, and the one saved game, which is also written on entering a room.
#include "lantern.hpp"

namespace lantern {

/// The outcome of a save or a load, shown for a few seconds.
struct Notice {
    rp::RichText text{};
    int ticks_left = 180;
};

namespace {

constexpr const char* slot = "story";
constexpr float clear = rp::SetBus::no_low_pass;

void choose_language(rp::World& world, rp::Ui& ui) {
    const auto& languages = rp::languages(world);
    std::vector<std::string> names;
    int chosen = 0;
    for (const rp::LanguageInfo& language : languages) {
        if (language.tag == rp::language(world)) chosen = static_cast<int>(names.size());
        names.emplace_back(language.name);
    }
    if (ui.dropdown(tr("Language"), chosen, names)) world.get<rp::Settings>().language = languages[chosen].tag;
}

void show_title(rp::World& world, rp::Ui& ui) {
    // The lighthouse is on the right in every language, so the menu keeps to the rest of the screen.
    ui.panel({.within = {330, 0, 780, 1080}, .width = 700}, [&] {
        ui.title(tr("Lantern", "the game's title"));
        if (world.get<const rp::Saves>().has(slot)) ui.button(tr("Continue"), rp::LoadGame{slot});
        if (ui.button(tr("New story"))) {
            world.get<Story>() = {};
            world.go_to(Shore{});
        }
        choose_language(world, ui);
        ui.button(tr("Quit"), rp::QuitRequested{});
        show_endings_and_credits(world, ui);
    });
}

void show_pause(rp::World& world, rp::Ui& ui) {
    rp::Settings& settings = world.get<rp::Settings>();
    ui.panel({.width = 760}, [&] {
        ui.title(tr("Paused"));
        if (ui.button(tr("Continue"))) world.pop();
        if (ui.button(tr("Save"))) world.pop(rp::SaveGame{slot});
        choose_language(world, ui);
        ui.slider(tr("Music"), settings.music_volume, {0, 1, 0.1f});
        ui.slider(tr("Sounds"), settings.effects_volume, {0, 1, 0.1f});
        ui.checkbox(tr("Hints"), world.get<Profile>().hints);
        ui.checkbox(tr("Fullscreen"), settings.full_screen);
        if (ui.button(tr("Back to the title"))) world.reset_to(Title{});
    });
}

void show_notice(rp::World& world, rp::Ui& ui) {
    const Notice& notice = world.get<const Notice>();
    if (notice.ticks_left > 0) ui.column({.anchor = rp::Anchor::bottom_right}, [&] { ui.label(notice.text); });
}

} // namespace

void show_endings_and_credits(const rp::World& world, rp::Ui& ui) {
    const int found = static_cast<int>(world.get<Profile>().endings.size());
    if (found > 0) ui.label(tr("You have found {n} ending of three.", "You have found {n} endings of three.", found));
    ui.label(tr("[size=26]The translations are model-made.\nFonts from Noto and Sawarabi, under the OFL.[/size]"));
}

void add_menus(rp::Game& game) {
    game.scene<Title>().state<rp::Lighting>().ui(show_title).on_enter([](rp::World& world) {
        set_stage(world, assets::plans::shore);
    });
    game.scene<Paused>()
        .on_enter([](rp::World& world) { world.send(rp::SetBus{.bus = "music", .low_pass = 600}); })
        .on_leave([](rp::World& world) { world.send(rp::SetBus{.bus = "music", .low_pass = clear}); });
    game.scene<Paused>().ui(show_pause).on([](rp::World& world, const rp::ActionPressed& press) {
        if (press.action == rp::actions::pause || press.action == rp::actions::cancel) world.pop();
    });
    for (rp::Rules* scene : {&game.scene<Shore>(), &game.scene<Room>()}) {
        scene->on([](rp::World& world, const rp::WindowFocusLost&) { world.push(Paused{}); });
        scene->on([](rp::World& world, const rp::ActionPressed& press) {
            if (press.action == rp::actions::pause) world.push(Paused{});
        });
    }
    game.scene<Room>().on_enter([](rp::World& world) { world.send(rp::SaveGame{slot}); });

    game.kept<Notice>().ui(show_notice).system([](Notice& notice) { notice.ticks_left -= notice.ticks_left > 0; });
    game.on([](rp::World&, const rp::GameSaved&, Notice& notice) { notice = {tr("Saved")}; });
    game.on([](rp::World&, const rp::SaveFailed& failed, Notice& notice) { notice = {failed.message}; });
    game.on([](rp::World&, const rp::LoadFailed& failed, Notice& notice) { notice = {failed.message}; });
}

} // namespace lantern
