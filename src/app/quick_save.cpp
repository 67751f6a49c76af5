#include <reprise/app/quick_save.hpp>

#include <reprise/app/game.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/save/saving.hpp>

namespace reprise {

/// The message about the last quick save or load. It is kept state, or a load would restore an old one.
struct QuickSaveNotice {
    std::string text{};
    Tick until = 0;
};

namespace {

void give_notice(World& world, const std::string& slot, std::string text, Tick ticks = 100) {
    if (slot != SaveGame{}.slot) return;
    world.get<QuickSaveNotice>() = {std::move(text), world.run_tick() + ticks};
}

void save_or_load(World& world, const ActionPressed& pressed) {
    if (pressed.action == actions::quick_save) world.send(SaveGame{});
    if (pressed.action != actions::quick_load) return;
    if (world.get<Saves>().has()) {
        world.send(LoadGame{});
    } else {
        give_notice(world, LoadGame{}.slot, "Nothing is saved yet");
    }
}

void draw_notice(const World& world, Canvas& canvas) {
    const auto& notice = world.get<QuickSaveNotice>();
    if (world.run_tick() >= notice.until) return;
    const Vec2 screen(canvas.size());
    canvas.set_space(Space::screen);
    canvas.text(notice.text, {screen.x / 2, screen.y - 4},
                {.align = Align::center,
                 .vertical_align = VerticalAlign::bottom,
                 .wrap_width = screen.x - 8,
                 .outline = {0, 0, 0}});
}

} // namespace

void add_quick_save(Game& game) {
    game.bind(actions::quick_save, {Control::f5}).bind(actions::quick_load, {Control::f9});
    game.kept<QuickSaveNotice>().on(save_or_load).draw(draw_notice);
    game.on([](World& world, const GameSaved& saved) { give_notice(world, saved.slot, "Saved"); });
    game.on([](World& world, const GameLoaded& loaded) {
        if (loaded.whole()) return give_notice(world, loaded.slot, "Loaded");
        const bool fell_back = !loaded.fell_back.empty();
        give_notice(world, loaded.slot,
                    fell_back ? "Loaded the save before: " + loaded.fell_back
                              : "Loaded in part: " + loaded.losses.front(),
                    400);
    });
    game.on([](World& world, const SaveFailed& failed) {
        give_notice(world, failed.slot, "Not saved: " + failed.reason, 400);
    });
    game.on([](World& world, const LoadFailed& failed) {
        give_notice(world, failed.slot, "Not loaded: " + failed.reason, 400);
    });
}

} // namespace reprise
