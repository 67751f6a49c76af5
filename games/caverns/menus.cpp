// The title screen, the pause menu and the ending.
#include "caverns.hpp"

namespace caverns {
namespace {

/// A room as a backdrop behind a menu, with the miner in it.
void set_stage(rp::World& world, const char* room, rp::Vec2 miner, rp::Name pose) {
    world.spawn(map_of(room));
    rp::spawn_objects(world, world.single<rp::TileMap>(), scenery_objects());
    world.spawn(rp::Transform{miner}, rp::Sprite{.sheet = assets::miner}, rp::Animation{pose}, miners_lamp);
    world.spawn(rp::Camera{.center = miner, .bounds = rp::MapView{world}.bounds()});
}

void enter_title(rp::World& world) {
    set_stage(world, "The_mouth", {56, 136}, "idle");
    world.spawn(rp::Transform{{160, 50}}, rp::Sprite{.image = assets::logo, .layer = rp::overlay_layer});
    world.send(rp::PlayMusic{.music = assets::music::depths, .volume = 0.8f, .fade_seconds = 1});
    world.send(rp::ListSlots{});
}

void title_menu(rp::World& world, rp::Ui& ui) {
    ui.column({.offset = {0, 14}, .width = 76}, [&] {
        if (world.get<const rp::Saves>().has(brazier_slot)) ui.button("Continue", rp::LoadGame{brazier_slot});
        ui.button("New game", JourneyBegan{});
        ui.button("Quit", rp::QuitRequested{});
    });
}

/// A preview of the save, next to "Continue".
void draw_saved_journey(const rp::World& world, rp::Canvas& canvas) {
    const auto& details = world.get<rp::Saves>().details;
    const auto found = details.find(brazier_slot);
    if (found == details.end() || rp::focused_widget(world) != "Continue") return;
    const rp::SlotInfo& saved = found->second;
    const rp::Rect frame = rp::Rect::around({256, 99}, {80, 45});
    canvas.set_space(rp::Space::screen);
    if (saved.picture) {
        canvas.rect(frame.grown(1), caption.color);
        canvas.image(saved.picture, frame.position(), {.size = frame.size(), .origin = {}});
    }
    canvas.text(saved.summary, {frame.center().x, saved.picture ? frame.bottom() + 3 : frame.y + 3}, caption);
}

void begin_journey(rp::World& world, const JourneyBegan&) {
    world.get<Journey>() = {};
    world.send(rp::FadeIn{.color = ink});
    world.reset_to(Cave{});
}

void pause_on_key(rp::World& world) {
    if (world.input().pressed(rp::actions::pause)) world.push(Paused{});
}

void pause_menu(rp::World& world, rp::Ui& ui) {
    ui.panel([&] {
        ui.title("Paused");
        if (ui.button("Resume")) world.pop();
        ui.button("Back to the brazier", rp::LoadGame{brazier_slot},
                  {.enabled = !world.get<const Journey>().brazier.empty()});
        if (ui.button("Title")) world.reset_to(Title{});
    });
}

void enter_ending(rp::World& world) {
    set_stage(world, "The_heart", {488, 88}, "cheer");
    world.spawn(rp::Transform{{488, 68}}, rp::Sprite{assets::heart}, rp::Unlit{},
                rp::PointLight{150, rp::Color::rgb(0xf291a8)}, Flicker{0.6f});
}

void ending_menu(rp::World& world, rp::Ui& ui) {
    const Journey& journey = world.get<const Journey>();
    ui.panel({.anchor = rp::Anchor::left, .offset = {20, 0}, .align = rp::Align::center}, [&] {
        ui.title("The heart is yours");
        ui.label({journey.gems.size(), " of ", count_gems(world), " gems, in ", journey.ticks / 60, " seconds"});
        if (ui.button("Title")) world.go_to(Title{});
    });
}

} // namespace

void add_menus(rp::Game& game) {
    game.on(begin_journey);
    add_lighting(game.scene<Title>().on_enter(enter_title).ui(title_menu).draw(draw_depths));
    game.scene<Title>().draw(draw_saved_journey);
    add_lighting(game.scene<Ending>().on_enter(enter_ending).ui(ending_menu).draw(draw_depths));
    game.scene<Cave>().system(pause_on_key).on([](rp::World& world, const rp::WindowFocusLost&) {
        world.push(Paused{});
    });
    game.scene<Paused>().ui(pause_menu).system([](rp::World& world) {
        if (world.input().pressed(rp::actions::pause)) world.pop();
    });
}

} // namespace caverns
