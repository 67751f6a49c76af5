// What recording and snapshots cost, in horde with 500 zombies and a hero who runs in circles and slays none.
#include "../suite.hpp"

#include "horde.hpp"

#include <reprise/replay/recorder.hpp>

#include <filesystem>

namespace reprise::bench {
namespace {

constexpr int ticks_in_a_run = 20;

class Fight {
public:
    Fight() {
        sim_.start(horde::Play{.crowd = 500});
        // Until the crowd has closed in, where it has the most contacts.
        for (int i = 0; i < 600; ++i) sim_.step(next_input());
    }

    std::uint64_t checksum() const {
        if (sim_.world().count<horde::Zombie>() != 500) throw Error("the crowd has shrunk");
        return sim_.hash();
    }

protected:
    const InputFrame& next_input() {
        constexpr Action ways[] = {actions::left, actions::up, actions::right, actions::down};
        const Tick tick = sim_.tick();
        frame_.clear();
        if (tick % 30 == 0) frame_.actions.push_back({ways[tick / 60 % 4], {tick % 60 == 0 ? 1.f : 0.f, 0}});
        return frame_;
    }

private:
    Assets assets_{HORDE_ASSETS};

protected:
    Simulation sim_{horde::make_game(), assets_, {.screen_size = {384, 216}}};
    InputFrame frame_;
};

struct Unrecorded : Fight {
    void run() {
        for (int i = 0; i < ticks_in_a_run; ++i) sim_.step(next_input());
    }
};

class Recorded : public Fight {
public:
    Recorded() { std::filesystem::remove(file_); }

    void run() {
        for (int i = 0; i < ticks_in_a_run; ++i) {
            recorder_.record(next_input());
            sim_.step(frame_);
        }
    }

private:
    std::string file_ = std::filesystem::temp_directory_path() / "reprise-bench.rec";
    RunRecorder recorder_{sim_, file_};
};

struct OneTick : Fight {
    void run() { sim_.step(next_input()); }
};

struct Snapshots : Fight {
    void run() { sim_.restore(sim_.snapshot()); }
    /// The tick that the other side ran, untimed.
    std::uint64_t checksum() {
        sim_.step(next_input());
        return Fight::checksum();
    }
};

} // namespace

void add_rows(Suite& suite) {
    const Row recording{"replay/recording", ticks_in_a_run, "tick"}, snapshot{"replay/snapshot"};
    suite.add<Recorded>(recording, ours);
    suite.add<Unrecorded>(recording, "off");
    suite.add<Snapshots>(snapshot, ours);
    suite.add<OneTick>(snapshot, "tick");
}

} // namespace reprise::bench
