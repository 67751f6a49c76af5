// Does what a test writes to /tmp/command, such as "set 3 save one", and prints what comes of it.
#include <reprise/reprise.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace rp = reprise;

struct Purse {
    int coins = 0;
    std::vector<int> ballast{};
};

struct Record {
    int best = 0;
    int other = 0;
    std::uint64_t serial = UINT64_MAX - 1;
    std::vector<int> ballast{};
};

struct Habits {
    bool saves_unfocused = false;
    rp::Tick saved_at = 0;
};

struct Command {
    std::string verb{}, word{};
};

struct Said {
    std::string text{};
};

namespace {

void say(rp::World& world, const std::string& text) { world.send(Said{text}); }

void save(rp::World& world, const std::string& slot) {
    world.game_wide().get<Habits>().saved_at = world.run_tick();
    world.send(rp::SaveGame{slot});
}

void obey(rp::World& world, const Command& command) {
    const auto& [verb, word] = command;
    const int number = static_cast<int>(std::strtol(word.c_str(), nullptr, 10));
    Purse& purse = world.get<Purse>();
    Record& record = world.get<Record>();
    float& volume = world.get<rp::Settings>().music_volume;
    if (verb == "set") purse.coins = number;
    if (verb == "best") record.best = number;
    if (verb == "other") record.other = number;
    if (verb == "volume") volume = static_cast<float>(number) / 4;
    if (verb == "ballast") purse.ballast.resize(static_cast<std::size_t>(number));
    // Long as JSON, and short in a save, which is compressed.
    if (verb == "hoard") record.ballast.assign(static_cast<std::size_t>(number), -2000000000);
    for (int& weight : purse.ballast) weight = world.random().between(0, 1 << 30);
    if (verb == "save") save(world, word);
    if (verb == "load") world.send(rp::LoadGame{word});
    if (verb == "delete") world.send(rp::DeleteSlot{word});
    if (verb == "list") world.send(rp::ListSlots{});
    if (verb == "unfocused") world.get<Habits>().saves_unfocused = true;
    if (verb == "quit") world.send(rp::QuitRequested{});
    if (verb == "trap") std::abort();
    if (verb != "show") return;
    say(world, "coins=" + std::to_string(purse.coins) + " best=" + std::to_string(record.best) + " other=" +
                   std::to_string(record.other) + " volume=" + std::to_string(static_cast<int>(volume * 4)));
}

void tell_slots(rp::World& world, const rp::SlotsListed&) {
    std::string text = "slots:";
    for (const std::string& slot : world.get<rp::Saves>().slots) text += " " + slot;
    for (const auto& [name, info] : world.get<rp::Saves>().backups) text += " " + name;
    say(world, text);
}

void read_commands(const rp::World&, rp::Mailbox& mailbox) {
    std::ifstream file{"/tmp/command"};
    for (Command command; file >> command.verb >> command.word;) mailbox.post(command);
    if (file.is_open()) std::remove("/tmp/command");
}

} // namespace

int main(int argc, char** argv) {
    rp::Game game{{.title = "Old probe", .size = {64, 36}, .id = "probe"}};
    game.stored<Record>().kept<Habits>();
    game.scene<Purse>().on(obey);
    game.on(tell_slots);
    game.on([](rp::World& world, const rp::GameSaved& saved) {
        const rp::Tick ticks = world.run_tick() - world.get<Habits>().saved_at;
        say(world, "saved " + saved.slot + " after " + std::to_string(ticks));
    });
    game.on([](rp::World& world, const rp::SaveFailed& failed) { say(world, "not saved: " + failed.reason); });
    game.on([](rp::World& world, const rp::SlotDeleted& deleted) { say(world, "deleted " + deleted.slot); });
    game.on([](rp::World& world, const rp::GameLoaded& loaded) { say(world, "loaded " + loaded.slot); });
    game.on([](rp::World& world, const rp::LoadFailed& failed) { say(world, "not loaded: " + failed.reason); });
    game.on([](rp::World& world, const rp::QuitRequested&) { save(world, "last"); });
    game.on([](rp::World& world, const rp::WindowFocusLost&) {
        if (!world.get<Habits>().saves_unfocused) return;
        ++world.get<Record>().best;
        save(world, "unfocused");
    });
    game.on_live([](const Said& said) { std::puts(said.text.c_str()); });
    game.on_frame(read_commands);
    return game.run<Purse>(argc, argv);
}
