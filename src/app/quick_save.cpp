#include <reprise/app/quick_save.hpp>

#include <reprise/app/game.hpp>
#include <reprise/canvas/canvas.hpp>
#include <reprise/save/saving.hpp>

namespace reprise {

/// The message about the last quick save or load. It is kept state, or a load would restore an old one.
struct QuickSaveNotice {
    RichText text{};
    Tick until = 0;
};

namespace {

void give_notice(World& world, const std::string& slot, RichText text, Tick ticks = 100) {
    if (slot != SaveGame{}.slot) return;
    world.get<QuickSaveNotice>() = {std::move(text), world.run_tick() + ticks};
}

/// One that a script sends may have only a reason.
RichText message_of(const auto& failure) {
    return failure.message.empty() ? rich("{reason}").with("reason", failure.reason) : failure.message;
}

void save_or_load(World& world, const ActionPressed& pressed) {
    if (pressed.action == actions::quick_save) world.send(SaveGame{});
    if (pressed.action != actions::quick_load) return;
    if (world.get<Saves>().has()) {
        world.send(LoadGame{});
    } else {
        give_notice(world, LoadGame{}.slot, tr("Nothing is saved yet", "reprise"));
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
    game.on([](World& world, const GameSaved& saved) { give_notice(world, saved.slot, tr("Saved", "reprise")); });
    game.on([](World& world, const GameLoaded& loaded) {
        if (loaded.whole()) return give_notice(world, loaded.slot, tr("Loaded", "reprise"));
        give_notice(world, loaded.slot,
                    loaded.fell_back.empty()
                        ? tr("Loaded in part: this version of the game cannot read all of the save.", "reprise")
                        : tr("Loaded the save before: the newest is damaged.", "reprise"),
                    400);
    });
    game.on([](World& world, const SaveFailed& failed) {
        give_notice(world, failed.slot, tr("Not saved. {reason}", "reprise").with("reason", message_of(failed)), 400);
    });
    game.on([](World& world, const LoadFailed& failed) {
        give_notice(world, failed.slot, tr("Not loaded. {reason}", "reprise").with("reason", message_of(failed)), 400);
    });
}

} // namespace reprise
