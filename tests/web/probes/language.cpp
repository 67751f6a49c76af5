// Prints its greeting whenever that changes. Right picks the next of its languages, and left turns the music down.
#include <reprise/reprise.hpp>

#include <algorithm>
#include <cstdio>

namespace rp = reprise;

namespace {

struct Said {
    std::string line;
};

struct Play {
    rp::RichText greeting = rp::tr("Hello, {who}!").with("who", "Ada");
    std::string shown{};
};

void greet(rp::World& world) {
    if (world.input().pressed(rp::actions::right)) {
        const std::vector<rp::LanguageInfo>& all = rp::languages(world);
        const auto next = std::ranges::find(all, rp::language(world), &rp::LanguageInfo::tag) + 1;
        world.get<rp::Settings>().language = (next == all.end() ? all.front() : *next).tag;
    }
    if (world.input().pressed(rp::actions::left)) world.get<rp::Settings>().music_volume /= 2;

    // In the state, so that a replay in another language diverges.
    Play& play = world.get<Play>();
    const std::string line = std::string{rp::language(world)} + ": " + rp::translate(world, play.greeting);
    if (line != play.shown) world.send(Said{play.shown = line});
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.size = {64, 36}, .id = "language-probe"}};
    rp::add_quick_save(game);
    game.scene<Play>().system(greet);
    game.on_live([](const Said& said) { std::puts(said.line.c_str()); });
    return game.run<Play>(argc, argv);
}
