// The player is told when a save fails, and when a load fails or restores less than was saved.
#include "caverns.hpp"

namespace caverns {

/// It is `kept` state, or a load would restore an old one.
struct Notice {
    std::string headline{};
    std::string reason{};
    rp::Tick until = 0;
};

namespace {

constexpr rp::Tick notice_ticks = 8 * 60;

void tell(rp::World& world, std::string headline, std::string reason) {
    world.get<Notice>() = {std::move(headline), std::move(reason), world.run_tick() + notice_ticks};
}

void check_load(rp::World& world, const rp::GameLoaded& loaded, Notice& notice) {
    notice = {};
    if (!loaded.fell_back.empty()) {
        tell(world, "You are back at the brazier before the last", loaded.fell_back);
    } else if (!loaded.losses.empty()) {
        tell(world, "Part of your journey could not be loaded", loaded.losses.front());
    }
}

void draw_notice(const rp::World& world, rp::Canvas& canvas) {
    const Notice& notice = world.get<Notice>();
    if (world.run_tick() >= notice.until) return;
    rp::TextStyle style = caption;
    style.wrap_width = 308;
    const float top = 180 - 16 - rp::measure_text(world.assets(), notice.reason, style).y;
    canvas.set_space(rp::Space::screen);
    canvas.rect({0, top - 2, 320, 182 - top}, ink.faded(0.85f));
    canvas.text(notice.reason, {160, top + 13}, style);
    style.color = gold;
    canvas.text(notice.headline, {160, top}, style);
}

} // namespace

void add_notices(rp::Game& game) {
    game.kept<Notice>()
        .on(check_load)
        .on([](rp::World& world, const rp::LoadFailed& failed) {
            tell(world, "Your journey could not be loaded", failed.reason);
        })
        .on([](rp::World& world, const rp::SaveFailed& failed) {
            tell(world, "Your journey could not be saved", failed.reason);
        })
        .draw(draw_notice);
}

} // namespace caverns
