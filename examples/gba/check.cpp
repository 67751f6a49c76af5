// check ROM SCREENSHOT: plays the ROM in mGBA and the same rules on this machine, and compares their events.

#include "hardware.hpp"
#include "report.hpp"

#include <mgba/flags.h> // must come first

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace gba {
namespace {

constexpr int screen_width = 240;
constexpr int screen_height = 160;

struct Hold {
    Direction direction;
    int ticks;
};

/// A gem, a tree, the stairs, another gem, a fall, a wait for both gems to grow again, and back onto the stairs.
constexpr Hold script[] = {
    {Direction::down, 32}, {Direction::right, 24}, {Direction::up, 48},    {Direction::left, 64},  {Direction::up, 112},
    {Direction::left, 32}, {Direction::down, 60},  {Direction::none, 600}, {Direction::right, 32}, {Direction::up, 30},
};

void require(bool holds, const std::string& otherwise) {
    if (!holds) throw std::runtime_error(otherwise);
}

class Emulator {
public:
    explicit Emulator(const std::string& rom) : core_(mCoreFind(rom.c_str())) {
        require(core_ && core_->init(core_), rom + " is no ROM that mGBA can run");
        mCoreInitConfig(core_, nullptr);
        core_->setVideoBuffer(core_, pixels_.data(), screen_width);
        require(mCoreLoadFile(core_, rom.c_str()), "cannot load " + rom);
        core_->reset(core_);
    }

    Emulator(const Emulator&) = delete;
    Emulator& operator=(const Emulator&) = delete;

    ~Emulator() {
        mCoreConfigDeinit(&core_->config);
        core_->deinit(core_);
    }

    /// Holds keys until the game has run one more tick. False if that takes over `most_frames`.
    bool tick(unsigned keys, int most_frames) {
        const Word wanted = word(0) + 1;
        core_->setKeys(core_, keys);
        for (int frame = 0; frame < most_frames && word(0) != wanted; ++frame) core_->runFrame(core_);
        return word(0) == wanted;
    }

    Report report() const {
        std::array<Word, sizeof(Report) / sizeof(Word)> words{};
        for (Word index = 0; index < words.size(); ++index) words[index] = word(index);
        return std::bit_cast<Report>(words);
    }

    void save_screen(const std::string& file) const {
        std::vector<color_t> opaque = pixels_;
        for (color_t& pixel : opaque) pixel |= 0xff000000;
        require(stbi_write_png(file.c_str(), screen_width, screen_height, 4, opaque.data(), 0), "cannot write " + file);
    }

private:
    Word word(Word index) const { return core_->busRead32(core_, Report::address + 4 * index); }

    std::vector<color_t> pixels_ = std::vector<color_t>(screen_width * screen_height);
    mCore* core_;
};

std::string show(const Entry& entry) {
    constexpr const char* names[] = {"MoveRequested", "MoveBegan", "MoveBlocked", "MoveEnded",
                                     "FallRequested", "FallEnded", "GemTaken",    "GemGrew"};
    std::string text = entry.type < Entry::type_count ? names[entry.type] : "?";
    for (const Word field : entry.fields) text += ' ' + std::to_string(field);
    return text + " (id " + std::to_string(entry.id) + ", cause " + std::to_string(entry.cause) + ", tick " +
           std::to_string(entry.tick) + ')';
}

void compare_events(const Report& rom, const Report& host) {
    for (Word index = 0; index < std::min(rom.entry_count, host.entry_count); ++index) {
        require(rom.entries[index] == host.entries[index],
                "the ROM delivered " + show(rom.entries[index]) + ", and the host " + show(host.entries[index]));
    }
    require(rom.entry_count == host.entry_count, "the ROM delivered " + std::to_string(rom.entry_count) +
                                                     " events, and the host " + std::to_string(host.entry_count));
    require(host.entry_count < Report::most_entries, "the script is too long for the report");
    const auto played = [&](const auto& test) {
        return std::any_of(host.entries, host.entries + host.entry_count, test);
    };
    for (Word type = 0; type < Entry::type_count; ++type) {
        require(played([&](const Entry& entry) { return entry.type == type; }), "the script misses a type of event");
    }
    require(played([](const Entry& e) { return e.type == Entry::began && e.fields[2]; }),
            "the script misses the stairs");
    std::printf("The ROM and the host delivered the same %u events in the same order, over %u ticks.\n",
                rom.entry_count, rom.ticks);
}

void judge_costs(const Costs& costs) {
    require(costs.events > 0 && costs.our_checksum == costs.heap_checksum, "the queue and the heap did different work");
    const Word ram = costs.queue_bytes + costs.buffer_bytes + costs.subscription_bytes;
    const double ratio = double(costs.heap_cycles) / costs.our_cycles;
    std::printf("Bytes for 32 events and 8 listeners: %u of buffer, %u of queue, %u of subscriptions.\n",
                costs.buffer_bytes, costs.queue_bytes, costs.subscription_bytes);
    std::printf("Emulated cycles for each of %u events: %u, against %u for a heap with virtual listeners.\n",
                costs.events, costs.our_cycles / costs.events, costs.heap_cycles / costs.events);
    std::printf("ram=%u ratio=%.2f\n", ram, ratio);
    require(ram <= 4096, "that is over 4 KB");
    require(ratio >= 2, "that is over half the heap's cycles");
}

void check(const std::string& rom, const std::string& screenshot) {
    Emulator emulator(rom);
    const auto host = std::make_unique<Report>();
    Game game;
    keep_journal(game.events, *host);

    require(emulator.tick(hardware::select_key, 2000), "the ROM did not start");
    game.tick(Direction::none);
    for (const auto [direction, ticks] : script) {
        const unsigned keys =
            direction == Direction::none ? 0 : 1U << (hardware::first_direction_key + int(direction) - 1);
        for (int tick = 0; tick < ticks; ++tick) {
            require(emulator.tick(keys, 1), "the ROM dropped a frame on tick " + std::to_string(game.events.now()));
            game.tick(direction);
        }
    }
    emulator.save_screen(screenshot);
    std::printf("Its last frame is in %s\n", screenshot.c_str());
    const Report report = emulator.report();
    compare_events(report, *host);
    judge_costs(report.costs);
}

} // namespace
} // namespace gba

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: check ROM SCREENSHOT\n", stderr);
        return 2;
    }
    mLogger silent{[](mLogger*, int, mLogLevel, const char*, va_list) {}, nullptr};
    mLogSetDefaultLogger(&silent);
    try {
        gba::check(argv[1], argv[2]);
    } catch (const std::exception& error) {
        std::fflush(stdout);
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
