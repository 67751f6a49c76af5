// A game that continues from its slot and saves on every tick, in four versions. It prints what it hears.
#include <reprise/app/game.hpp>
#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/save/saving.hpp>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace rp = reprise;

#if VERSION == 1
struct Mine {
    int gold = 0;
};
struct Best {
    int gold = 0;
};
int& gold_in(auto& purse) { return purse.gold; }
#elif VERSION == 2 // renamed with migrations, and counted from 100,000
struct Mine {
    int coins = 100'000;
};
struct Record {
    int coins = 100'000;
};
using Best = Record;
int& gold_in(auto& purse) { return purse.coins; }
#elif VERSION == 3 // renamed with none
struct Mine {
    int money = 0;
};
struct Best {
    int money = 0;
};
int& gold_in(auto& purse) { return purse.money; }
#else              // the old names mean something else
struct Mine {
    int coins = 100'000;
    int gold = -1;
};
struct Record {
    int coins = 100'000;
};
struct Best {
    int gold = -1;
};
int& gold_in(auto& purse) { return purse.coins; }
#endif

#if VERSION == 2 || VERSION == 4
using Stored = Record;
constexpr int zero = 100'000;
#else
using Stored = Best;
constexpr int zero = 0;
#endif

#if VERSION == 3
enum class Gem { ruby };
#else
enum class Gem { ruby, opal };
#endif
struct Pouch {
    std::vector<Gem> gems;
};

struct Flags {
    /// If set, it saves this and the numbers after it.
    int earn = 0;
    std::string from = "auto";
    bool list = false;
    bool wait = false;      ///< stops at the start, until it gets SIGCONT
    bool impatient = false; ///< saves in the tick in which it asks to load
};
struct Progress {
    bool has_begun = false;
    int next = 0;
};

void say(const std::string& line) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

std::string text_of(int gold) { return std::to_string(gold - zero); }

void begin(rp::World& world) {
    const auto& flags = world.get<Flags>();
    say("best " + text_of(gold_in(world.get<Stored>())));
    say("gems " + std::to_string(world.get<Pouch>().gems.size()));
    if (flags.wait) std::raise(SIGSTOP);
    world.get<Progress>().has_begun = flags.from.empty();
    if (!flags.from.empty()) world.send(rp::LoadGame{flags.from});
    if (flags.impatient) world.send(rp::SaveGame{"auto"});
    if (flags.list) world.send(rp::ListSlots{});
}

void earn(rp::World& world) {
    auto& progress = world.get<Progress>();
    if (!progress.has_begun || world.get<Flags>().earn == 0) return;
    const int gold = zero + world.get<Flags>().earn + progress.next++;
    gold_in(world.get<Mine>()) = gold_in(world.get<Stored>()) = gold;
    world.send(rp::SaveGame{"auto", "gold:" + text_of(gold)});
}

void list(rp::World& world, const rp::SlotsListed&) {
    const auto& saves = world.get<rp::Saves>();
    for (const auto* files : {&saves.details, &saves.backups}) {
        for (const auto& [name, info] : *files) {
            std::string line = "listed " + name + " of " + info.slot + ' ' + info.summary;
            if (info.time > 1'600'000'000) line += " dated";
            if (info.picture) line += " picture:" + std::to_string(world.assets().get(info.picture).width);
            say(line);
        }
    }
}

int main(int argc, char** argv) {
    const auto setting = [](const char* name) { return std::getenv(name) ? std::getenv(name) : ""; };
    rp::Game game{{.title = setting("TITLE"), .background = {0, 200, 0}, .id = setting("ID")}};
    game.flags<Flags>();
    game.stored<Stored>();
    game.stored<Pouch>();
    game.kept<Progress>();
    game.scene<Mine>().on_enter(begin).system(earn);
    game.on(list);
    game.on([](rp::World&, const rp::StoredValueDamaged& damaged) { say("damaged " + damaged.reason); });
    game.on([](rp::World& world, const rp::GameSaved&) {
        say("saved " + world.get<rp::Saves>().details.at("auto").summary);
    });
    game.on([](rp::World&, const rp::SlotDeleted& deleted) { say("deleted " + deleted.slot); });
    game.on([](rp::World& world, const rp::LoadFailed& failed) {
        say("failed " + failed.reason);
        world.get<Progress>().has_begun = true;
    });
    game.scene<Mine>().on([](rp::World& world, const rp::GameLoaded& loaded) {
        say((loaded.losses.empty() ? "loaded " : "lost ") + text_of(gold_in(world.get<Mine>())));
        if (!loaded.fell_back.empty()) say("fell_back " + loaded.fell_back);
        world.get<Progress>().has_begun = true;
    });
#if VERSION == 2 || VERSION == 4
    game.migrations()
        .renamed<Mine>("gold", "coins")
        .renamed<Record>("Best")
        .renamed<Record>("gold", "coins")
        .changed<Mine>(1, [](Mine& mine) { mine.coins += zero; })
        .changed<Record>(1, [](Record& record) { record.coins += zero; });
#endif
#if VERSION == 4
    game.stored<Best>();
    game.scene<Mine>().system([](rp::World& world) { world.get<Best>().gold = -2; });
#endif
    return game.run<Mine>(argc, argv);
}
